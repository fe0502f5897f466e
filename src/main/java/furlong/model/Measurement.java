package furlong.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of one workload on one arm, or one imported job. Result files and ledgers are read
 * into it, and all analysis takes it. What was not measured is absent, never 0.
 *
 * @param vcpus the size that the arm is sold and priced at; 0 if unknown, as the file format needs
 *     a number
 * @param repeat the round, from 1; rounds pair only within one batch, and 0 pairs with nothing
 * @param clock whose clock gave the times: {@link #GITHUB_CLOCK}, {@link #OWN_CLOCK} or another
 *     tool's
 * @param host equal for attempts on one machine or runner, which drift together
 * @param steps a job's steps, or a command's own phases
 * @param subject what a ledger files it under
 * @param endedAt its time in a ledger
 * @param attempt present in a ledger, if Furlong measured it
 * @param job present if it was imported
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
    Map<Quantity, Long> quantities,
    List<Span> steps,
    @Nullable Cost cost,
    @Nullable Hardware machine,
    @Nullable Breakdown breakdown,
    @Nullable String clock,
    @Nullable String host,
    @Nullable Instant startedAt,
    @Nullable Integer exitCode,
    @Nullable String url,
    @Nullable String headSha,
    @Nullable String note,
    Subject subject,
    @Nullable Instant endedAt,
    @Nullable BatchAttempt attempt,
    @Nullable ImportedJob job) {
  public static final String GITHUB_CLOCK = "github";
  public static final String OWN_CLOCK = "furlong";
  public static final String CRABBOX_CLOCK = "crabbox";
  public static final String UNKNOWN = "unknown";

  public Measurement {
    Map<Measure, Duration> ordered = new EnumMap<>(Measure.class);
    ordered.putAll(times);
    times = Collections.unmodifiableMap(ordered);
    quantities = Map.copyOf(quantities);
    steps = List.copyOf(steps);
  }

  public static Builder builder(String arm, String fixture, String scenario, int repeat) {
    return new Builder(arm, fixture, scenario, repeat);
  }

  public @Nullable Duration time(Measure measure) {
    return times.get(measure);
  }

  /** From asking for a machine to the end, with the queue. A ledger calls it the runner total. */
  public @Nullable Duration endToEnd() {
    return time(Measure.TOTAL);
  }

  /** From when the machine was obtained. A ledger calls it the total. */
  public @Nullable Duration onMachine() {
    return breakdown == null ? null : breakdown.onMachine();
  }

  /** The command alone, without sending the checkout to the machine. */
  public @Nullable Duration command() {
    return breakdown == null ? null : breakdown.command();
  }

  public @Nullable Long quantity(Quantity quantity) {
    return quantities.get(quantity);
  }

  /** The quantities under their spellings in files; absent if there are none. */
  public @Nullable Map<String, Long> quantitiesByKey() {
    Map<String, Long> byKey = new TreeMap<>();
    quantities.forEach((quantity, value) -> byKey.put(quantity.key(), value));
    return byKey.isEmpty() ? null : byKey;
  }

  public boolean succeeded() {
    return outcome == Outcome.SUCCESS;
  }

  public Builder toBuilder() {
    Builder copy = new Builder(arm, fixture, scenario, repeat);
    copy.times.putAll(times);
    copy.quantities = quantities;
    return copy.provider(provider)
        .arch(arch)
        .vcpus(vcpus)
        .outcome(outcome)
        .steps(steps)
        .cost(cost)
        .machine(machine)
        .breakdown(breakdown)
        .clock(clock)
        .host(host)
        .startedAt(startedAt)
        .exitCode(exitCode)
        .url(url)
        .headSha(headSha)
        .note(note)
        .subject(subject)
        .endedAt(endedAt)
        .attempt(attempt)
        .job(job);
  }

  /**
   * Collects a measurement's parts as they become known. The outcome is an error until it is set.
   */
  public static final class Builder {
    private String arm;
    private String fixture;
    private final String scenario;
    private int repeat;
    private final Map<Measure, Duration> times = new EnumMap<>(Measure.class);
    private Map<Quantity, Long> quantities = Map.of();
    private String provider = UNKNOWN;
    private String arch = UNKNOWN;
    private int vcpus;
    private Outcome outcome = Outcome.ERROR;
    private List<Span> steps = List.of();
    private @Nullable Cost cost;
    private @Nullable Hardware machine;
    private @Nullable Breakdown breakdown;
    private @Nullable String clock;
    private @Nullable String host;
    private @Nullable Instant startedAt;
    private @Nullable Integer exitCode;
    private @Nullable String url;
    private @Nullable String headSha;
    private @Nullable String note;
    private Subject subject = Subject.NONE;
    private @Nullable Instant endedAt;
    private @Nullable BatchAttempt attempt;
    private @Nullable ImportedJob job;

    private Builder(String arm, String fixture, String scenario, int repeat) {
      this.arm = arm;
      this.fixture = fixture;
      this.scenario = scenario;
      this.repeat = repeat;
    }

    /** Sets a time; null makes it absent. */
    public Builder time(Measure measure, @Nullable Duration time) {
      if (time == null) {
        times.remove(measure);
      } else {
        times.put(measure, time);
      }
      return this;
    }

    /** Sets a quantity; null leaves it absent. */
    public Builder quantity(Quantity quantity, @Nullable Long value) {
      if (value != null) {
        quantities = new HashMap<>(quantities);
        quantities.put(quantity, value);
      }
      return this;
    }

    public Builder arm(String value) {
      arm = value;
      return this;
    }

    public Builder fixture(String value) {
      fixture = value;
      return this;
    }

    public Builder repeat(int value) {
      repeat = value;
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

    public Builder host(@Nullable String value) {
      host = value;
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

    public Builder subject(Subject value) {
      subject = value;
      return this;
    }

    public Builder endedAt(@Nullable Instant value) {
      endedAt = value;
      return this;
    }

    public Builder attempt(@Nullable BatchAttempt value) {
      attempt = value;
      return this;
    }

    public Builder job(@Nullable ImportedJob value) {
      job = value;
      return this;
    }

    public Measurement build() {
      return new Measurement(
          arm,
          provider,
          arch,
          vcpus,
          fixture,
          scenario,
          repeat,
          outcome,
          times,
          quantities,
          steps,
          cost,
          machine,
          breakdown,
          clock,
          host,
          startedAt,
          exitCode,
          url,
          headSha,
          note,
          subject,
          endedAt,
          attempt,
          job);
    }
  }
}
