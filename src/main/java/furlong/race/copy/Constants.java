package furlong.race.copy;

import furlong.workflow.Scope;
import furlong.workflow.expression.Contexts;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes what a scope has settled into a workflow, and removes the steps that then never run. */
final class Constants {
  /** GitHub takes no empty value for these keys, so one that is settled as empty is removed. */
  private static final Set<String> NEVER_EMPTY =
      Set.of(
          "name",
          "continue-on-error",
          "timeout-minutes",
          "max-parallel",
          "working-directory",
          "shell",
          "container");

  private Constants() {}

  /** Decides whether a step stays in the copy, and in which form. */
  interface StepRule {
    StepRule AS_IT_IS = Constants::inOwner;

    /** The settled step, or nothing to drop it. */
    Optional<Yaml.Mapping> apply(Yaml step, Scope scope);
  }

  /**
   * The steps that stay, settled.
   *
   * @param after the scope for what follows the steps, in which the dropped ones count as skipped
   */
  record Steps(List<Yaml> kept, Scope after) {
    /** The steps, or one that does nothing, since a job or an action must have a step. */
    Yaml orPlaceholder() {
      return new Yaml.Sequence(
          kept.isEmpty()
              ? List.of(Yaml.of("run", Yaml.of("echo skipped")).with("shell", Yaml.of("bash")))
              : kept,
          0);
    }
  }

  static Steps inSteps(Yaml steps, Scope before, StepRule rule) {
    List<Yaml> kept = new ArrayList<>();
    Set<String> dropped = new HashSet<>();
    Scope scope = before;
    for (Yaml step : steps instanceof Yaml.Sequence ? steps.items() : List.<Yaml>of()) {
      Optional<Yaml.Mapping> settled =
          rule.apply(Yaml.Mapping.from(step).without("parallel"), scope);
      if (step.has("parallel")) {
        Steps inner = inSteps(step.get("parallel"), scope, rule);
        scope = inner.after();
        settled = settled.map(group -> group.with("parallel", inner.orPlaceholder()));
      }
      settled = settled.flatMap(each -> withoutWaitsFor(dropped, each));
      settled.ifPresent(kept::add);
      if (settled.isEmpty() && step.has("id")) {
        dropped.add(step.get("id").text());
        String path = "steps." + step.get("id").text();
        scope =
            scope
                .with(path + ".outputs", Scope.NOTHING)
                .settling(path + ".outcome", "skipped")
                .settling(path + ".conclusion", "skipped");
      }
    }
    return new Steps(kept, scope);
  }

  /** A step that no longer waits for, or cancels, background steps that were dropped. */
  private static Optional<Yaml.Mapping> withoutWaitsFor(Set<String> dropped, Yaml.Mapping step) {
    String key = step.has("wait") ? "wait" : "cancel";
    List<String> ids = new ArrayList<>(step.get(key).texts());
    return ids.removeAll(dropped)
        ? Optional.of(step.with(key, Yaml.of(ids))).filter(rest -> !ids.isEmpty())
        : Optional.of(step);
  }

  /** A settled job; empty if its {@code if} is false. */
  static Optional<Yaml.Mapping> inJob(Yaml job, Scope scope, StepRule rule) {
    if (!job.has("steps")) {
      return inOwner(job, scope);
    }
    Steps steps = inSteps(job.get("steps"), scope, rule);
    return inOwner(Yaml.Mapping.from(job).with("steps", Yaml.Mapping.EMPTY), steps.after())
        .map(settled -> settled.with("steps", steps.orPlaceholder()));
  }

  /** A settled step, or a settled job apart from its steps; empty if its {@code if} is false. */
  static Optional<Yaml.Mapping> inOwner(Yaml owner, Scope scope) {
    if (!scope.condition(owner).mayBeTrue()) {
      return Optional.empty();
    }
    Yaml.Mapping settled = Yaml.Mapping.from(in(owner, scope));
    if (settled.get("if").text().equals(owner.get("if").text())) {
      return Optional.of(settled);
    }
    PartialValue condition = Scope.EMPTY.condition(settled);
    return condition.mayBeTrue()
        ? Optional.of(condition.json() == null ? settled : settled.without("if"))
        : Optional.empty();
  }

  /**
   * Settles declared inputs or outputs, apart from their descriptions, which may show an expression
   * as an example.
   */
  static Yaml inDeclarations(Yaml declared, Scope scope) {
    Map<String, Yaml> settled = new LinkedHashMap<>(declared.entries());
    settled.replaceAll(
        (name, each) -> {
          String key = each.has("value") ? "value" : "default";
          return each.has(key)
              ? Yaml.Mapping.from(each).with(key, in(key, each.get(key), scope))
              : each;
        });
    return new Yaml.Mapping(settled, declared.line());
  }

  static Yaml in(Yaml value, Scope scope) {
    return in("", value, scope);
  }

  private static Yaml in(String key, Yaml value, Scope scope) {
    if (value instanceof Yaml.Scalar scalar) {
      return inScalar(key, scalar, scope);
    } else if (value instanceof Yaml.Sequence) {
      return new Yaml.Sequence(
          value.items().stream().map(item -> in(item, scope)).toList(), value.line());
    }
    // Under these keys the user chooses the names, so a name such as "if" has no special meaning.
    boolean free = Set.of("with", "env", "outputs", "secrets", "matrix").contains(key);
    Map<String, Yaml> entries = new LinkedHashMap<>();
    value
        .entries()
        .forEach(
            (name, entry) -> {
              Yaml settled = in(free ? "" : name, entry, scope);
              if (free || !NEVER_EMPTY.contains(name) || !isEmptied(entry, settled)) {
                entries.put(inScalar("", Yaml.of(name), scope).text(), settled);
              }
            });
    return new Yaml.Mapping(entries, value.line());
  }

  static boolean isEmptied(Yaml original, Yaml settled) {
    return settled instanceof Yaml.Scalar && settled.text().isEmpty() && !original.text().isEmpty();
  }

  private static Yaml inScalar(String key, Yaml.Scalar scalar, Scope scope) {
    Template template = Template.parse(key, scalar.text());
    Template settled = template.settle(scope, key.equals("if"));
    if (settled.text().equals(template.text())) {
      return scalar;
    }
    // These keys keep the braces around a constant: a script so shows what was put in, and the
    // others may not be left empty.
    if (Set.of("if", "run", "value", "image").contains(key)) {
      return scalar.with(settled.text());
    }
    String text = settled.text(Contexts.UNKNOWN);
    return settled
        .constant()
        .map(Scope::toYaml)
        .orElse(scalar.isPlain() ? Yaml.of(text) : scalar.with(text));
  }
}
