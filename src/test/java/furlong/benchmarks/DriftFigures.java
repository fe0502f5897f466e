package furlong.benchmarks;

import static furlong.compare.analysis.Simulation.Place.APART;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Question;
import furlong.compare.analysis.Simulation;
import furlong.compare.analysis.Simulation.Rounds;
import furlong.model.Design;
import furlong.model.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arms on different runners, each with a shift of its own on each day. */
final class DriftFigures {
  private static final Design AUTO = Simulation.design(true, Analysis.USUAL_MOST_ROUNDS);
  private static final int DAYS = 5;

  /** The six runners that are sold as such, GitHub's own first. */
  private static final List<String> SIX =
      Stream.of("github-2", "github-4", "blacksmith-2", "ubicloud-2", "runson-2", "vitko-2")
          .map(name -> "pydantic/" + name + "vcpu")
          .toList();

  private final SplittableRandom random = new SplittableRandom(20270102);
  private final Scorecard card;
  private final RealRunners real;
  private final List<List<String>> gaps;
  private final int trials;

  DriftFigures(Scorecard card, List<RunnerDurations.Row> rows, int trials) {
    this.card = card;
    this.real = new RealRunners(rows, false, random);
    this.gaps = real.gaps();
    this.trials = trials;
  }

  void measure() {
    card.note("Under drift: %d trials for each figure, and %d real gaps", trials, gaps.size());
    equalArms();
    realGaps();
    threeDays();
    picks();
    otherDrifts();
  }

  /** Racing again day after day, and the table of docs/statistics.md. */
  void power() {
    Trials<List<CellResult>> again = Trials.of(trials, () -> daily(real.equalInAnyNoise(2)));
    card.atMost(
        "racing again for up to five days: a false winner on any, %",
        again.percent(days -> days.stream().anyMatch(Simulation::hasWinner)), 10);
    for (double ratio : List.of(1.05, 1.1, 1.25, 1.5)) {
      Trials<List<CellResult>> raced = Trials.of(trials, () -> daily(real.apartBy(ratio)));
      Trials<CellResult> together =
          new Trials<>(Simulation.Place.ONE_RUNNER.cells(trials, AUTO, () -> real.apartBy(ratio)));
      card.note(
          "a gap of %.0f%% is found after 1 to %d days in %s; on one runner in %.0f%% (%.1f rounds)",
          100 * (ratio - 1),
          DAYS,
          IntStream.range(0, DAYS)
              .mapToObj(
                  day ->
                      String.format(
                          Locale.ROOT,
                          "%.0f%% (%.1f rounds)",
                          raced.percent(days -> isSlower(days.get(day))),
                          raced.mean(days -> first(days.get(day)).rounds())))
              .collect(Collectors.joining(", ")),
          together.percent(DriftFigures::isSlower),
          together.mean(cell -> first(cell).rounds()));
    }
  }

  private void equalArms() {
    Trials<CellResult> two = oneDay(2, () -> real.equalInAnyNoise(2));
    card.atMost("two equal arms: false winners, %", two.percent(Simulation::hasWinner), 6);
    card.atLeast(
        "two equal arms: coverage, %", two.percent(c -> Simulation.covers(first(c), 1)), 94);
    card.atMost("two equal arms: mean rounds", two.mean(cell -> first(cell).rounds()), 6);
    Supplier<Rounds> heavy =
        () -> Simulation.scaled(real.equalInAnyNoise(2), heavyShift(), heavyShift());
    card.atMost(
        "days with heavy tails: false winners, %", 100 * APART.winners(trials, AUTO, heavy), 6);
    card.atMost(
        "five equal arms: any false winner, %",
        oneDay(5, () -> real.equalInAnyNoise(5)).percent(Simulation::hasWinner), 5);
    card.atMost(
        "an arm 10% faster that stalls 3x in a tenth of its rounds: false winners, %",
        oneDay(2, this::stalling).percent(Simulation::hasWinner), 18);
  }

  /**
   * The rule assumes the usual shift, so these show what it is worth on runners that drift
   * otherwise.
   */
  private void otherDrifts() {
    for (double shift : List.of(0.02, 0.045, 0.06, 0.10)) {
      card.note(
          "two equal arms that each shift by %.3f a day: false winners, %.1f%%",
          shift,
          100
              * APART.winners(
                  trials,
                  AUTO,
                  () -> Simulation.drifting(real.equalInAnyNoise(2), 2, shift, random)));
    }
  }

  private void realGaps() {
    record Gap(double truth, CellResult cell) {}
    Trials<Gap> found =
        Trials.of(
            trials,
            () -> {
              List<String> pair = anyGap();
              return new Gap(real.ratio(pair), oneDay(2, real.of(pair)));
            });
    card.atLeast("real gaps: found, %", found.percent(gap -> isSlower(gap.cell)), 89);
    card.atMost("real gaps: mean rounds", found.mean(gap -> first(gap.cell).rounds()), 6.8);
    card.atLeast(
        "real gaps: coverage, %",
        found.percent(gap -> Simulation.covers(first(gap.cell), gap.truth)), 97);
    Trials<CellResult> half = oneDay(2, () -> real.apartBy(1.5));
    card.atLeast("gaps of 50%: found, %", half.percent(DriftFigures::isSlower), 98);
    card.atMost("gaps of 50%: mean rounds", half.mean(cell -> first(cell).rounds()), 6);
  }

  private void threeDays() {
    Question replay = new Question(null, null, null, true, 9);
    Trials<List<Results>> equal = Trials.of(trials, () -> threeByThree(real.equalInAnyNoise(2)));
    Trials<List<Results>> apart = Trials.of(trials, () -> threeByThree(real.of(anyGap())));
    card.atMost(
        "three days of three rounds: false winners, %",
        equal.percent(days -> Simulation.hasWinner(cell(days, Question.AS_DESIGNED))), 5);
    card.atLeast(
        "three days of three rounds: real gaps found, %",
        apart.percent(days -> isSlower(cell(days, Question.AS_DESIGNED))), 89);
    card.atMost(
        "the same replayed: false winners, %",
        equal.percent(days -> Simulation.hasWinner(cell(days, replay))), 5);
    card.atLeast(
        "the same replayed: real gaps found, %",
        apart.percent(days -> isSlower(cell(days, replay))), 85);
    card.atMost(
        "the same replayed: mean rounds",
        apart.mean(days -> first(cell(days, replay)).rounds()),
        5.6);
  }

  private void picks() {
    card.atMost(
        "five arms with two equal best: a certain pick, %",
        levels(1, 0.7, 0.7, 0.9, 1.2).percent(cell -> cell.pick().certain()), 2);
    String best =
        "arm" + SIX.indexOf(SIX.stream().min(Comparator.comparing(real::level)).orElseThrow());
    Trials<CellResult> six = oneDay(6, () -> real.of(SIX));
    card.atMost(
        "six real runners: a certain pick that is wrong, %",
        six.percent(cell -> cell.pick().certain() && !cell.pick().arm().equals(best)), 1);
    card.atLeast(
        "six real runners: the best is picked or tied, %",
        six.percent(
            cell -> cell.pick().arm().equals(best) || cell.pick().tiedWith().contains(best)),
        99);
    card.atMost("six real runners: mean runs", six.mean(cell -> cell.attempts().size()), 76);
    card.note(
        "six real runners: the pick is the best in %.0f%%, and certain in %.0f%%",
        six.percent(cell -> cell.pick().arm().equals(best)),
        six.percent(cell -> cell.pick().certain()));
    Trials<CellResult> spread = levels(1, 0.5, 0.95, 1.1, 1.5, 2);
    card.atLeast(
        "six arms from 0.5 to 2: the best is certain, %",
        spread.percent(cell -> cell.pick().certain() && cell.pick().arm().equals("arm1")), 87);
    card.atLeast(
        "six arms from 0.5 to 2: runs saved by dropping",
        spread.mean(cell -> 6 * cell.arms().get(0).attempts() - cell.attempts().size()),
        10);
  }

  private Trials<CellResult> levels(double... levels) {
    return oneDay(levels.length, () -> Simulation.scaled(real.equal(levels.length), levels));
  }

  private Trials<CellResult> oneDay(int arms, Supplier<Rounds> steady) {
    return Trials.of(trials, () -> oneDay(arms, steady.get()));
  }

  private CellResult oneDay(int arms, Rounds steady) {
    return APART.batch(1, AUTO, () -> Simulation.drifting(steady, arms, random)).cells().get(0);
  }

  /** What each day's race finds, pooled with those before it. */
  private List<CellResult> daily(Rounds steady) {
    List<Results> races = new ArrayList<>();
    List<CellResult> found = new ArrayList<>();
    for (int day = 0; day < DAYS; day++) {
      races.add(APART.run(AUTO, races, Simulation.drifting(steady, 2, random)));
      found.add(cell(races, Question.AS_DESIGNED));
    }
    return found;
  }

  private List<Results> threeByThree(Rounds steady) {
    List<Results> days = new ArrayList<>();
    while (days.size() < 3) {
      days.add(
          APART.run(Simulation.design(false, 3), days, Simulation.drifting(steady, 2, random)));
    }
    return days;
  }

  /** Its geometric mean is the baseline's, to within half a percent. */
  private Rounds stalling() {
    Rounds equal = real.equalInAnyNoise(2);
    return () -> Simulation.scaled(equal, 1, random.nextInt(10) == 0 ? 2.7 : 0.9).next();
  }

  private double heavyShift() {
    return Math.exp(Simulation.DAILY_SHIFT * Simulation.heavyTailed(random));
  }

  private List<String> anyGap() {
    return gaps.get(random.nextInt(gaps.size()));
  }

  private static CellResult cell(List<Results> batches, Question question) {
    return Analysis.of(batches, question).cells().get(0);
  }

  private static Comparison first(CellResult cell) {
    return cell.times().get(0);
  }

  private static boolean isSlower(CellResult cell) {
    return first(cell).finding() == Finding.SLOWER;
  }
}
