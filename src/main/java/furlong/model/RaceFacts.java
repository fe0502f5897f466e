package furlong.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a race of a workflow knows besides its measurements.
 *
 * @param workflow the path of the raced file; absent in the results of 0.2.0 and before
 * @param actions the ids of the audit's actions whose patch was raced
 * @param controls what each job's rounds on the baseline are held against
 * @param kept the jobs that could not move to an arm
 */
@RecordBuilder
public record RaceFacts(
    @Nullable String workflow, List<String> actions, List<Control> controls, List<Kept> kept)
    implements RaceFactsBuilder.With {
  public static final RaceFacts NONE = new RaceFacts(null, List.of(), List.of(), List.of());

  public RaceFacts {
    actions = List.copyOf(requireNonNullElse(actions, List.of()));
    controls = List.copyOf(requireNonNullElse(controls, List.of()));
    kept = List.copyOf(requireNonNullElse(kept, List.of()));
  }

  /**
   * How long a job ran on the baseline's runner outside the measured rounds. Times are from the
   * job's start to its end.
   *
   * @param job as GitHub names it
   * @param labels those of its runner
   * @param firstRunSeconds its time in the race's unmeasured first run
   * @param usualSeconds the median of its recent successes in the imported history
   * @param slowSeconds the 95th percentile of the same successes
   */
  @RecordBuilder
  public record Control(
      String job,
      List<String> labels,
      @Nullable Long firstRunSeconds,
      @Nullable Long usualSeconds,
      @Nullable Long slowSeconds)
      implements RaceFactsControlBuilder.With {
    public Control {
      requireNonNull(job);
      labels = List.copyOf(labels);
    }

    /** A job of which no time is known yet. */
    public static Control of(String job, List<String> labels) {
      return new Control(job, labels, null, null, null);
    }

    /** The same control with these successes as its history, if there are any. */
    public Control withHistory(LongStream seconds) {
      Samples samples = new Samples();
      seconds.forEach(samples::add);
      Spread spread = samples.spread();
      Long median = spread.medianMs();
      return median == null
          ? this
          : withUsualSeconds(median).withSlowSeconds(requireNonNullElse(spread.p95Ms(), median));
    }
  }

  /** A job that ran on the baseline's runner on this arm too, since it cannot run on the arm's. */
  public record Kept(String arm, String job) {
    public Kept {
      requireNonNull(arm);
      requireNonNull(job);
    }
  }

  public Optional<Control> controlOf(String job) {
    return controls.stream().filter(control -> control.job().equals(job)).findFirst();
  }
}
