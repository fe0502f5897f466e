package furlong.batch;

import static java.util.Objects.requireNonNullElse;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Metric;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.time.Durations;
import java.time.Duration;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs a batch. */
public final class BatchOptions {
  private static final int MOST_REPEATS = 10_000;

  @Option(
      names = "--repeats",
      paramLabel = "N|auto",
      description = "Rounds to run, or auto to stop each cell as soon as its findings are in.")
  private @Nullable String repeats;

  @Option(
      names = "--max-repeats",
      paramLabel = "N",
      description =
          "The most rounds that auto may take. Default: 20; for ab, as many more as fit in a minute.")
  private @Nullable Integer maxRepeats;

  @Option(
      names = "--baseline",
      paramLabel = "ARM",
      description = "The arm that the others are compared with. Default: the first.")
  private @Nullable String baseline;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "What decides: a time, such as test, total or cpu; memory; or cost. Default: verdict, the wall time until the work's end.")
  private @Nullable String metric;

  @Option(
      names = "--margin",
      paramLabel = "PERCENT",
      description = "Arms this close are equivalent. Default: 5%%.")
  private String margin = "5%";

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the random order of the arms in each round.")
  private @Nullable Long seed;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description =
          "How long one attempt may take, such as 90s or 1h30m. Default: 60m for a fixture, 6h for a race, none for a command.")
  private @Nullable String timeout;

  @Mixin private CostOptions cost;

  @Option(
      names = "--dry-run",
      description = "Show the plan and what is known of its cost, and run nothing.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before spending.")
  private boolean yes;

  /**
   * The settings as typed. The arguments are the defaults for {@code --repeats} and {@code
   * --timeout}.
   */
  public BatchSettings settings(String usualRepeats, @Nullable Duration usualTimeout) {
    return settings(usualRepeats, Analysis.USUAL_MOST_ROUNDS, usualTimeout);
  }

  public BatchSettings settings(
      String usualRepeats, int usualMostRepeats, @Nullable Duration usualTimeout) {
    String typed = requireNonNullElse(repeats, usualRepeats).strip();
    boolean auto = typed.equalsIgnoreCase("auto");
    int rounds =
        auto
            ? requireNonNullElse(maxRepeats, usualMostRepeats)
            : typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
    if (rounds < 1 || rounds > MOST_REPEATS) {
      throw new BadInputException(
          auto
              ? "--max-repeats must be from 1 to 10,000"
              : "--repeats is \"" + typed + "\"; give a number from 1 to 10,000, or auto");
    }
    return new BatchSettings(
        auto,
        rounds,
        baseline,
        metric == null ? null : Metric.typed(metric).key(),
        Arguments.margin(margin),
        seed != null ? seed : new Random().nextInt(Integer.MAX_VALUE),
        timeout(usualTimeout),
        cost.limit(),
        dryRun,
        yes);
  }

  public boolean limitsRepeats() {
    return maxRepeats != null;
  }

  private @Nullable Duration timeout(@Nullable Duration otherwise) {
    return timeout == null ? otherwise : Durations.limit("--timeout", timeout);
  }
}
