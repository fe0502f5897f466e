package furlong.machines.cloud;

import furlong.model.Machine;
import furlong.model.Price;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One region of one cloud. */
interface Provider {
  /** What one lease asks for. Its name is unique, so that asking twice makes one machine. */
  record Order(String name, Map<String, String> tags, String publicKey, String bootScript) {}

  /** Makes machines of one description, whose names have been looked up. */
  interface Launcher {
    /** Makes what must exist before the machine, and gives the request that makes the machine. */
    Request prepare(Order order) throws IOException, InterruptedException;
  }

  /** The request for the machine, which is billed from the moment that this is sent. */
  interface Request {
    Boot send() throws IOException, InterruptedException;
  }

  /** Waits until the machine runs, and gives its address. */
  interface Boot {
    String address() throws IOException, InterruptedException;
  }

  /** The provider answered no, so the request made nothing. */
  final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;
    private final String code;

    Refusal(String code, String message) {
      super(message);
      this.code = code;
    }

    String code() {
      return code;
    }
  }

  /** The region, as a later process must name it to find the same resources. */
  String region();

  /**
   * A name for the account, which two users share only if they see the same resources. The name
   * holds no secret, and is empty where the account cannot be told.
   */
  String account() throws IOException, InterruptedException;

  /** Checks the arm's type, region, image and network, and makes nothing at the provider. */
  Launcher launcher(Machine.Cloud cloud) throws IOException, InterruptedException;

  /**
   * The resources that have this tag, with this value or, if it is null, with any. Machines that
   * are no longer billed are left out.
   */
  List<Resource> find(String tag, @Nullable String value) throws IOException, InterruptedException;

  /** What the provider itself says that a machine costs there, without VAT. */
  default Optional<Price> price(String type, String location)
      throws IOException, InterruptedException {
    return Optional.empty();
  }

  /**
   * Asks for the resource's removal. Gives false if the provider did not take the request, as when
   * the resource is in use.
   */
  boolean remove(Resource resource) throws IOException, InterruptedException;
}
