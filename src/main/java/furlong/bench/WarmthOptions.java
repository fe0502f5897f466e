package furlong.bench;

import furlong.support.input.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --cold} and {@code --warm} marks of a ledger's records. */
final class WarmthOptions {
  @Option(names = "--cold", description = "Mark as a cold run.")
  private boolean cold;

  @Option(names = "--warm", description = "Mark as a warm run, or one on a reused machine.")
  private boolean warm;

  /** True for cold, false for warm, and null if neither was said. */
  @Nullable Boolean cold() {
    if (cold && warm) {
      throw new BadInputException("--cold and --warm contradict each other; give one of them");
    }
    return (cold || warm) ? cold : null;
  }
}
