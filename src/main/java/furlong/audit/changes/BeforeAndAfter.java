package furlong.audit.changes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import furlong.history.analysis.RaceVerdict.Ratio;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;

/** One figure on both sides of a commit: how it differs, and whether the step is at the commit. */
final class BeforeAndAfter {
  /** A side needs this many observations before a bootstrap's interval is trusted. */
  private static final int FEWEST = 6;

  private static final int FEWEST_OF_A_KIND = 2;
  private static final int RESAMPLES = 400;

  /**
   * A place whose likelihood is within this of the best is in the 95% range of a change point, by
   * Siegmund's bound.
   */
  private static final double WITHIN_RANGE = 7.35;

  private final List<Observation> observations;
  private final List<Sides> kinds;
  private final boolean isWait;

  /**
   * One run, or all the runs of one commit.
   *
   * @param kind only observations of one kind are compared, so that a change in their mix is no
   *     effect
   * @param touched the part of the {@code whole} that is in the jobs which the commit touched
   * @param weight how many it stands for
   */
  record Observation(
      Object kind, boolean after, String commit, double touched, double whole, double weight) {}

  private record Sides(List<Observation> before, List<Observation> after) {}

  /**
   * The observations come in the order of time.
   *
   * @param isWait whether the figure is the median of the wholes, since a wait's parts do not add
   *     up; otherwise it is a mean, of which only the touched part may differ
   */
  BeforeAndAfter(List<Observation> all, boolean isWait) {
    Map<Object, Sides> byKind = new LinkedHashMap<>();
    for (Observation each : all) {
      Sides sides =
          byKind.computeIfAbsent(
              each.kind(), unseen -> new Sides(new ArrayList<>(), new ArrayList<>()));
      (each.after() ? sides.after() : sides.before()).add(each);
    }
    byKind
        .values()
        .removeIf(
            sides -> Math.min(sides.before().size(), sides.after().size()) < FEWEST_OF_A_KIND);
    this.kinds = List.copyOf(byKind.values());
    this.observations =
        all.stream()
            .filter(each -> byKind.containsKey(each.kind()))
            .sorted(Comparator.comparing(Observation::after))
            .toList();
    this.isWait = isWait;
  }

  /**
   * The commit is credited only with a difference that is wholly beyond the margin, and whose step
   * is at the commit. Where the replay predicts at least half of it, the commit has to be among the
   * places that the step may be at. Otherwise it has to be the likeliest place, and the touched
   * jobs have to show at least half of it. If the replay predicts nothing, the first run after the
   * step also has to be the commit's own.
   */
  Effect effect(String commit, @Nullable Ratio predicted, double margin) {
    Ratio seen = ratio();
    if (seen == null || (seen.high() >= 1 - margin && seen.low() <= 1 + margin)) {
      return new Effect(predicted, seen, Effect.Credit.UNDECIDED);
    }
    boolean less = seen.middle() < 1;
    // How far the prediction goes that way, and how far the difference surely does.
    double foreseen = predicted == null ? 0 : less ? 1 - predicted.low() : predicted.high() - 1;
    double least = less ? 1 - seen.high() : seen.low() - 1;
    double ofTouched = ratio(UnaryOperator.identity(), Observation::touched);
    double shown = less ? 1 - ofTouched : ofTouched - 1;
    int own = (int) observations.stream().filter(each -> !each.after()).count();
    double behindBest = behindBestPlace(own);
    boolean atCommit =
        least <= 2 * foreseen
            ? behindBest <= WITHIN_RANGE
            : behindBest == 0
                && least <= 2 * shown
                && (foreseen > margin || observations.get(own).commit().equals(commit));
    return new Effect(
        predicted,
        seen,
        !atCommit ? Effect.Credit.UNDECIDED : less ? Effect.Credit.FASTER : Effect.Credit.SLOWER);
  }

  private @Nullable Ratio ratio() {
    double middle =
        Math.min(effectiveCount(false), effectiveCount(true)) < FEWEST
            ? Double.NaN
            : ratio(UnaryOperator.identity(), this::figure);
    if (!Double.isFinite(middle)) {
      return null;
    }
    Random random = new Random(0);
    double[] resampled =
        DoubleStream.generate(
                () ->
                    ratio(
                        side ->
                            random.ints(side.size(), 0, side.size()).mapToObj(side::get).toList(),
                        this::figure))
            .limit(RESAMPLES)
            .map(each -> Double.isFinite(each) ? each : middle)
            .sorted()
            .toArray();
    return new Ratio(
        Math.min(middle, resampled[RESAMPLES / 40]),
        middle,
        Math.max(middle, resampled[RESAMPLES - 1 - RESAMPLES / 40]));
  }

  /** How many observations of equal weight would tell as much as those on one side. */
  private double effectiveCount(boolean after) {
    double[] weights =
        observations.stream()
            .filter(each -> each.after() == after)
            .mapToDouble(Observation::weight)
            .toArray();
    return Math.pow(Arrays.stream(weights).sum(), 2)
        / Math.max(Double.MIN_NORMAL, Arrays.stream(weights).map(weight -> weight * weight).sum());
  }

  /** Each kind counts by how much of it there was before. */
  private double ratio(
      UnaryOperator<List<Observation>> draw, ToDoubleFunction<Observation> figure) {
    double change = 0;
    double whole = 0;
    for (Sides sides : kinds) {
      double weight = sides.before().stream().mapToDouble(Observation::weight).sum();
      List<Observation> before = draw.apply(sides.before());
      change += weight * (typical(draw.apply(sides.after()), figure) - typical(before, figure));
      whole += weight * typical(before, Observation::whole);
    }
    return Math.max(0, 1 + change / whole);
  }

  private double figure(Observation each) {
    return isWait ? each.whole() : each.touched();
  }

  private double typical(List<Observation> side, ToDoubleFunction<Observation> figure) {
    if (isWait) {
      return Median.withDefaults().evaluate(side.stream().mapToDouble(figure).toArray());
    }
    double sum = 0;
    double weights = 0;
    for (Observation each : side) {
      sum += each.weight() * figure.applyAsDouble(each);
      weights += each.weight();
    }
    return sum / weights;
  }

  /**
   * Twice the log of how much likelier a step is at its best place than before this observation.
   * Each kind is taken on its own scale.
   */
  private double behindBestPlace(int own) {
    ToDoubleFunction<Observation> value = each -> isWait ? Math.log1p(figure(each)) : figure(each);
    Map<Object, Double> means =
        observations.stream()
            .collect(groupingBy(Observation::kind, Collectors.averagingDouble(value)));
    ToDoubleFunction<Observation> deviation =
        each -> value.applyAsDouble(each) - requireNonNull(means.get(each.kind()));
    Map<Object, Double> variances =
        observations.stream()
            .collect(
                groupingBy(
                    Observation::kind,
                    Collectors.averagingDouble(
                        each -> Math.pow(deviation.applyAsDouble(each), 2))));
    double[] scores =
        observations.stream()
            .mapToDouble(
                each ->
                    deviation.applyAsDouble(each)
                        / Math.sqrt(
                            Math.max(
                                Double.MIN_NORMAL, requireNonNull(variances.get(each.kind())))))
            .toArray();
    double total = Arrays.stream(scores).map(score -> score * score).sum();
    double[] unexplained = new double[scores.length];
    unexplained[0] = total;
    double sum = 0;
    for (int cut = 1; cut < scores.length; cut++) {
      sum += scores[cut - 1];
      // The floor keeps a step without noise from dividing by 0.
      unexplained[cut] =
          Math.max(
              1e-9 * total,
              total - sum * sum * scores.length / ((double) cut * (scores.length - cut)));
    }
    return scores.length
        * Math.log(unexplained[own] / Arrays.stream(unexplained).min().orElseThrow());
  }
}
