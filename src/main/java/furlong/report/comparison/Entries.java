package furlong.report.comparison;

import static java.util.Objects.requireNonNull;

import furlong.analysis.comparison.ArmSummary;
import furlong.analysis.comparison.CellResult;
import furlong.analysis.comparison.Comparison;
import furlong.observation.Observation;
import furlong.report.Units;
import furlong.report.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The runs of values that the rows of {@link Tables} are joined from. */
final class Entries {
  private Entries() {}

  static List<Value> attempt(CellResult.Timed attempt) {
    Observation run = attempt.run();
    return List.of(
        run.repeat() > 0 ? Value.count(run.repeat()) : Value.ABSENT,
        Value.text(Wording.outcome(run.outcome()))
            .toned(run.succeeded() ? Value.Tone.PLAIN : Value.Tone.BAD)
            .linked(run.url()),
        Value.seconds(attempt.seconds()),
        Value.text(run.note()));
  }

  static Optional<Comparison> find(ArmSummary arm, List<Comparison> comparisons) {
    return comparisons.stream().filter(each -> each.arm().equals(arm.arm())).findFirst();
  }

  static List<Value> compared(ArmSummary arm, List<Comparison> comparisons) {
    Value role =
        comparisons.isEmpty() ? Value.ABSENT : Value.text("baseline").toned(Value.Tone.MUTED);
    return join(
        find(arm, comparisons)
            .map(Entries::compared)
            .orElse(List.of(role, Value.ABSENT, Value.ABSENT)),
        List.of(passed(arm.passed(), arm.attempts())));
  }

  static List<Value> compared(Comparison comparison) {
    Double ratio = comparison.ratio();
    Double low = comparison.low();
    Value.Tone tone =
        switch (comparison.finding()) {
          case FASTER -> Value.Tone.GOOD;
          case SLOWER -> Value.Tone.BAD;
          case EQUIVALENT, UNDECIDED -> Value.Tone.PLAIN;
        };
    String unpaired = comparison.paired() || ratio == null ? "" : " (unpaired)";
    return List.of(
        Value.text(Wording.finding(comparison) + unpaired).toned(tone),
        ratio == null ? Value.ABSENT : Value.number(Units.ratio(ratio), ratio),
        low == null
            ? Value.ABSENT
            : Value.number(requireNonNull(Wording.interval(comparison)), low));
  }

  static Value passed(int passed, int attempts) {
    return Value.number(passed + "/" + attempts, (double) passed / attempts)
        .toned(passed < attempts ? Value.Tone.BAD : Value.Tone.PLAIN);
  }

  static Value failures(ArmSummary arm) {
    return arm.failures().isEmpty()
        ? Value.ABSENT
        : Value.text(
            arm.failures().entrySet().stream()
                .map(kind -> kind.getValue() + " " + Wording.outcome(kind.getKey()))
                .collect(Collectors.joining(", ")));
  }

  @SafeVarargs
  static <T> List<T> join(List<T>... parts) {
    List<T> joined = new ArrayList<>();
    for (List<T> part : parts) {
      joined.addAll(part);
    }
    return joined;
  }
}
