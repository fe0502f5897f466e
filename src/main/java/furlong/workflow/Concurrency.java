package furlong.workflow;

import furlong.workflow.expression.Contexts;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A {@code concurrency} group that one run takes, as a whole or for one of its legs.
 *
 * @param leg absent where the run itself holds it
 * @param group in lower case, since GitHub ignores case; what only the run can tell stays in braces
 * @param cancels whether taking it may cancel the run that holds it
 */
public record Concurrency(@Nullable Leg leg, String where, String group, boolean cancels) {
  /** A {@code concurrency} key, read once so that it can be evaluated for many runs. */
  public record Rule(
      @Nullable Leg leg, String where, Template group, Template cancels, Scope scope) {
    public Concurrency forRun(Scope run) {
      Contexts known =
          (context, keys) ->
              (context.equals("github") || leg == null ? run : scope).lookUp(context, keys);
      PartialValue cancelling = cancels.evaluate(known);
      return new Concurrency(
          leg,
          where,
          group.text(known).strip().toLowerCase(Locale.ROOT),
          cancelling.mayBeTrue() && !cancelling.equals(PartialValue.of("false")));
    }
  }

  /** The rules of a workflow, of its jobs that may run, and of the workflows that those call. */
  public static List<Rule> rulesOf(JobGraph graph) {
    List<Rule> rules = new ArrayList<>();
    add(null, graph.file(), graph.file().root(), Scope.EMPTY, rules);
    for (Job job : graph.jobs()) {
      for (Leg leg : job.runs() == Certainty.NO ? List.<Leg>of() : job.legs()) {
        add(leg, job.file(), job.yaml(), leg.scope(), rules);
        // A called workflow sees its caller's github context, and so its name.
        leg.called().stream()
            .limit(1)
            .forEach(inner -> add(leg, inner.file(), inner.file().root(), inner.scope(), rules));
      }
    }
    return rules;
  }

  /** Whether it is held for as long as this leg runs. */
  public boolean covers(Leg other) {
    return leg == null || leg == other || other.job().caller().filter(this::covers).isPresent();
  }

  private static void add(
      @Nullable Leg leg, WorkflowFile file, Yaml owner, Scope scope, List<Rule> rules) {
    Yaml key = owner.get("concurrency");
    String group = key.has("group") ? key.get("group").text() : key.text();
    if (!group.isBlank()) {
      rules.add(
          new Rule(
              leg,
              file.where(key),
              Template.parse("", group),
              Template.parse(
                  "",
                  key.get("cancel-in-progress")
                      .text()
                      .strip()
                      .replaceFirst("^False$|^FALSE$", "false")),
              scope));
    }
  }
}
