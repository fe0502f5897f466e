package furlong.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of one workload on one arm. What was not measured is absent, never 0.
 *
 * @param vcpus the size that the arm is sold and priced at; 0 if unknown, as the file format needs
 *     a number
 * @param repeat the round, from 1; rounds pair only within one batch
 * @param clock whose clock gave the times: {@link #GITHUB_CLOCK}, {@link #OWN_CLOCK} or another
 *     tool's
 * @param steps a job's steps, or a command's own phases
 */
public record Measurement(
    String arm,
    String provider,
    String arch,
    int vcpus,
    String fixture,
    String scenario,
    int repeat,
    Outcome outcome,
    Map<Measure, Duration> times,
    List<Span> steps,
    @Nullable Cost cost,
    @Nullable Hardware machine,
    @Nullable Breakdown breakdown,
    @Nullable String clock,
    @Nullable Instant startedAt,
    @Nullable Integer exitCode,
    @Nullable String url,
    @Nullable String headSha,
    @Nullable String note) {
  public static final String GITHUB_CLOCK = "github";
  public static final String OWN_CLOCK = "furlong";
  public static final String UNKNOWN = "unknown";

  public Measurement {
    Map<Measure, Duration> ordered = new EnumMap<>(Measure.class);
    ordered.putAll(times);
    times = Collections.unmodifiableMap(ordered);
    steps = List.copyOf(steps);
  }

  public static Builder builder(String arm, String fixture, String scenario, int repeat) {
    return new Builder(arm, fixture, scenario, repeat);
  }

  public @Nullable Duration time(Measure measure) {
    return times.get(measure);
  }

  public boolean succeeded() {
    return outcome == Outcome.SUCCESS;
  }

  /**
   * Collects a measurement's parts as they become known. The outcome is an error until it is set.
   */
  public static final class Builder {
    private final String arm;
    private final String fixture;
    private final String scenario;
    private final int repeat;
    private final Map<Measure, Duration> times = new EnumMap<>(Measure.class);
    private String provider = UNKNOWN;
    private String arch = UNKNOWN;
    private int vcpus;
    private Outcome outcome = Outcome.ERROR;
    private List<Span> steps = List.of();
    private @Nullable Cost cost;
    private @Nullable Hardware machine;
    private @Nullable Breakdown breakdown;
    private @Nullable String clock;
    private @Nullable Instant startedAt;
    private @Nullable Integer exitCode;
    private @Nullable String url;
    private @Nullable String headSha;
    private @Nullable String note;

    private Builder(String arm, String fixture, String scenario, int repeat) {
      this.arm = arm;
      this.fixture = fixture;
      this.scenario = scenario;
      this.repeat = repeat;
    }

    /** Sets a time; null leaves it absent. */
    public Builder time(Measure measure, @Nullable Duration time) {
      if (time != null) {
        times.put(measure, time);
      }
      return this;
    }

    public Builder provider(String value) {
      provider = value;
      return this;
    }

    public Builder arch(String value) {
      arch = value;
      return this;
    }

    public Builder vcpus(int value) {
      vcpus = value;
      return this;
    }

    public Builder outcome(Outcome value) {
      outcome = value;
      return this;
    }

    public Builder steps(List<Span> value) {
      steps = value;
      return this;
    }

    public Builder cost(@Nullable Cost value) {
      cost = value;
      return this;
    }

    public Builder machine(@Nullable Hardware value) {
      machine = value;
      return this;
    }

    public Builder breakdown(@Nullable Breakdown value) {
      breakdown = value;
      return this;
    }

    public Builder clock(@Nullable String value) {
      clock = value;
      return this;
    }

    public Builder startedAt(@Nullable Instant value) {
      startedAt = value;
      return this;
    }

    public Builder exitCode(@Nullable Integer value) {
      exitCode = value;
      return this;
    }

    public Builder url(@Nullable String value) {
      url = value;
      return this;
    }

    public Builder headSha(@Nullable String value) {
      headSha = value;
      return this;
    }

    public Builder note(@Nullable String value) {
      note = value;
      return this;
    }

    public Measurement build() {
      return new Measurement(
          arm, provider, arch, vcpus, fixture, scenario, repeat, outcome, times, steps, cost,
          machine, breakdown, clock, startedAt, exitCode, url, headSha, note);
    }
  }
}
