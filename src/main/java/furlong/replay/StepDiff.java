package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * How the steps of an edited leg differ from those of the old leg that it comes from.
 *
 * @param changed the new version of each step that does work with another command than before
 * @param tolerated the old version of each step whose failure no longer counts
 */
record StepDiff(List<Step> removed, List<Step> added, List<Step> changed, List<Step> tolerated) {
  static final StepDiff NONE = new StepDiff(List.of(), List.of(), List.of(), List.of());

  private static final double ALIKE = 0.5;

  static StepDiff between(Leg old, Leg leg) {
    if (old == leg) {
      return NONE;
    }
    List<Step> removed = new ArrayList<>(old.steps());
    List<Step> added = new ArrayList<>(leg.steps());
    IdentityHashMap<Step, Step> pairs = Likeness.pair(added, removed, StepDiff::score);
    List<Step> paired = leg.steps().stream().filter(pairs::containsKey).toList();
    return new StepDiff(
        removed,
        added,
        paired.stream()
            .filter(step -> step.isWork() && !isSame(step, requireNonNull(pairs.get(step))))
            .toList(),
        paired.stream()
            .filter(Step::continuesOnError)
            .map(step -> requireNonNull(pairs.get(step)))
            .filter(step -> !step.continuesOnError())
            .toList());
  }

  /**
   * The same text may come to another command in another leg, and is the same step all the same.
   */
  private static boolean isSame(Step step, Step old) {
    return step.content().equals(old.content())
        || (step.yaml().has("run")
            && step.yaml().get("run").text().equals(old.yaml().get("run").text())
            && !step.yaml().get("run").text().contains("inputs"));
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
