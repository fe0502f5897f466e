package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How the steps of an edited leg differ from those of the old leg that it comes from. The
 * repository's own actions count as their steps, so that moving steps into one changes nothing.
 *
 * @param changed the new version of each step that does work with another command or other
 *     variables than before, or that has other inputs
 * @param tolerated the old version of each step whose failure no longer counts
 * @param limited the old version of each step that has a shorter time limit, with that limit
 */
record StepDiff(
    List<Step> removed,
    List<Step> added,
    List<Step> changed,
    List<Step> tolerated,
    List<Map.Entry<Step, Duration>> limited) {
  static final StepDiff NONE = new StepDiff(List.of(), List.of(), List.of(), List.of(), List.of());
  private static final double ALIKE = 0.5;

  static StepDiff between(Leg old, Leg leg) {
    List<Step> removed = new ArrayList<>(old.steps().stream().flatMap(Step::leaves).toList());
    List<Step> fresh = leg.steps().stream().flatMap(Step::leaves).toList();
    List<Step> added = new ArrayList<>(fresh);
    IdentityHashMap<Step, Step> pairs = new IdentityHashMap<>();
    // Most steps of most legs are untouched, and pairing those first spares comparing each with
    // each.
    for (Step step : fresh) {
      removed.stream()
          .filter(other -> other.name().equals(step.name()) && isSame(step, other))
          .findFirst()
          .ifPresent(
              same -> {
                pairs.put(step, same);
                removed.remove(same);
                added.remove(step);
              });
    }
    pairs.putAll(Likeness.pair(added, removed, StepDiff::score));
    StepDiff diff =
        new StepDiff(
            whole(removed, old),
            whole(added, leg),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (Step outer : leg.steps()) {
      for (Step step : outer.leaves().filter(pairs::containsKey).toList()) {
        Step was = requireNonNull(pairs.get(step));
        Step wasOuter =
            old.steps().stream()
                .filter(each -> each.leaves().anyMatch(was::equals))
                .findFirst()
                .orElseThrow();
        if (!step.yaml().get("with").hasContentOf(was.yaml().get("with"))
            || (step.isWork()
                && (!isSame(step, was)
                    || (old.allValues().equals(leg.allValues())
                        && !step.variables().equals(was.variables())
                        && step.yaml().get("run").text().equals(was.yaml().get("run").text()))))) {
          diff.changed.add(step);
        }
        if ((step.continuesOnError() || outer.continuesOnError())
            && !was.continuesOnError()
            && !wasOuter.continuesOnError()) {
          diff.tolerated.add(wasOuter);
        }
        outer
            .limit()
            .filter(limit -> wasOuter.limit().filter(had -> had.compareTo(limit) <= 0).isEmpty())
            .ifPresent(limit -> diff.limited.add(Map.entry(wasOuter, limit)));
      }
    }
    return diff;
  }

  /**
   * Some of a leg's steps, with an action in the place of its steps where all of those are among
   * them, since only its time is recorded.
   */
  private static List<Step> whole(List<Step> leaves, Leg leg) {
    return leg.steps().stream()
        .flatMap(
            step ->
                step.leaves().allMatch(leaves::contains)
                    ? Stream.of(step)
                    : step.leaves().filter(leaves::contains))
        .toList();
  }

  /**
   * The same text may come to another command in another leg, and is the same step all the same.
   */
  private static boolean isSame(Step step, Step old) {
    return step.content().equals(old.content())
        || (step.yaml().has("run")
            && step.yaml().get("run").text().equals(old.yaml().get("run").text())
            && step.yaml().get("env").hasContentOf(old.yaml().get("env"))
            && !(step.yaml().get("run").text() + step.yaml().get("env").content())
                .contains("inputs"));
  }

  /** A step that keeps its name, but no longer does work, is not the step that it was. */
  private static double score(Step step, Step old) {
    double named = step.name().equals(old.name()) ? 1 : 0;
    if (isSame(step, old)) {
      return 4 + named;
    }
    double alike = Likeness.of(step, old);
    return step.isWork() == old.isWork()
            && (alike >= ALIKE || named > 0 || runsSameScript(step, old))
        ? alike + named
        : 0;
  }

  private static boolean runsSameScript(Step step, Step old) {
    String program = step.content().replaceFirst(" .*", "");
    return program.contains("/")
        && old.content().startsWith(program + " ")
        && step.kinds().equals(old.kinds());
  }
}
