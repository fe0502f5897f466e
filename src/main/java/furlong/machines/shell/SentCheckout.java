package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.BatchContext;
import furlong.batch.plan.UserCommand;
import furlong.git.Checkout;
import furlong.git.CheckoutCopy;
import furlong.git.CheckoutFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The checkout that a batch's command runs in, as all its remote arms get it. It is copied before
 * the first attempt, so the user can go on working in it.
 */
final class SentCheckout {
  private final BatchContext context;
  private final UserCommand command;
  private @Nullable Checkout checkout;
  private @Nullable CheckoutCopy copy;

  SentCheckout(BatchContext context, UserCommand command) {
    this.context = context;
    this.command = command;
  }

  /**
   * Takes the copy, unless the batch is a single attempt, which takes the copy when it sends it.
   */
  void prepare() throws IOException, InterruptedException {
    if (checkout == null) {
      checkout = CheckoutFiles.require(Path.of(command.directory()), context.environment());
      if (!command.withInput()) {
        copy();
      }
    }
  }

  Path root() {
    return requireNonNull(checkout).root();
  }

  /** Where in the checkout the user stands. */
  String subdirectory() throws IOException {
    return requireNonNull(checkout).prefix(Path.of(command.directory()));
  }

  synchronized CheckoutCopy copy() throws IOException, InterruptedException {
    if (copy == null) {
      Path staging = context.scratch().resolve("checkout");
      copy = CheckoutCopy.take(requireNonNull(checkout), staging, !command.withInput());
    }
    return copy;
  }
}
