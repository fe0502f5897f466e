package furlong.machines.cloud;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The providers by name. */
public final class Clouds {
  static final String AWS = "aws";

  private Clouds() {}

  /** The remedy if no credentials for this arm's provider are in sight; empty if there are some. */
  public static Optional<String> missingCredentials(Environment environment, Machine.Cloud cloud) {
    if (cloud.key().equals(AWS)) {
      return new AwsSources(environment).hasCredentials()
          ? Optional.empty()
          : Optional.of(AwsSources.NO_CREDENTIALS);
    }
    return environment.variable(HetznerApi.TOKEN).isPresent()
        ? Optional.empty()
        : Optional.of(HetznerApi.NO_TOKEN);
  }

  /**
   * The arm at its provider's own price for its location, where the provider tells one. Without an
   * answer, the bundled price holds for the locations that it was made for.
   */
  public static Arm quote(Environment environment, Arm arm, Machine.Cloud cloud)
      throws InterruptedException {
    if (cloud.key().equals(AWS)) {
      return arm;
    }
    String location = Hetzner.location(cloud);
    Optional<Price> listed =
        Optional.ofNullable(arm.price())
            .filter(any -> Hetzner.AT_BUNDLED_PRICES.contains(location));
    Optional<Price> quoted = Optional.empty();
    if (missingCredentials(environment, cloud).isEmpty()) {
      try {
        quoted = Hetzner.connect(environment).price(cloud.type(), location);
      } catch (IOException e) {
        environment
            .err()
            .println("warning: " + arm.name() + ": Hetzner gave no price: " + e.getMessage());
      }
    }
    return new Arm(arm.name(), cloud, arm.variant(), quoted.or(() -> listed).orElse(null));
  }

  static Provider connect(Environment environment, String provider, @Nullable String region)
      throws IOException {
    return provider.equals(AWS) ? Aws.connect(environment, region) : Hetzner.connect(environment);
  }

  static List<Resource> removeExpired(Environment environment, Provider provider, Owner owner)
      throws IOException, InterruptedException {
    Instant now = environment.pacer().now();
    List<Resource> expired =
        provider.find(Resource.OWNER, owner.name()).stream()
            .filter(found -> found.isLeased() && found.isExpired(now))
            .toList();
    new LeaseCleanup(provider, environment.pacer()).removeAll(expired);
    LeaseJournal leaseJournal = new LeaseJournal(environment);
    for (LeaseJournal.Entry entry : leaseJournal.entries()) {
      if (expired.stream().anyMatch(gone -> gone.tag(Resource.LEASE).equals(entry.name()))) {
        leaseJournal.erase(entry);
      }
    }
    return expired;
  }
}
