package furlong.race.copy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.Script;
import furlong.workflow.StepEffects;
import furlong.workflow.StepKind;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Settles the steps of one job or composite action, drops those that reach out, and keeps count.
 */
final class StepSettler implements Constants.StepRule {

  /** The variables in which the runner would tell a script of the race's push. */
  private static final Pattern EVENT_VARIABLE =
      Pattern.compile(
          "\\$(?:GITHUB_(EVENT_NAME|BASE_REF|HEAD_REF)\\b|\\{GITHUB_(EVENT_NAME|BASE_REF|HEAD_REF)\\})");

  private final WorkflowFile file;
  private final RacedEvent event;
  private final SecretAccess secrets;
  private final LocalActions actions;
  private final List<Scope> legs;
  private final CacheSaving caches;
  private final boolean ownCluster;

  private final Set<StepKind> kept = EnumSet.noneOf(StepKind.class);
  private final Map<String, StepKind> dropped = new LinkedHashMap<>();
  private final Set<String> secretsRead = new TreeSet<>();

  /**
   * For one list of steps.
   *
   * @param legs what each knows, by which a command that a matrix gives is recognised
   */
  StepSettler(
      WorkflowFile file,
      Yaml steps,
      RacedEvent event,
      SecretAccess secrets,
      LocalActions actions,
      List<Scope> legs) {
    this.file = file;
    this.event = event;
    this.secrets = secrets;
    this.actions = actions;
    this.legs = legs;
    this.caches = new CacheSaving(file, event.merge());
    this.ownCluster = StepEffects.startOwnCluster(steps);
  }

  /** What the steps that are left do. */
  Set<StepKind> kept() {
    return kept;
  }

  /** The steps and commands that were dropped, in words with their place. */
  Map<String, StepKind> dropped() {
    return dropped;
  }

  /** The repository's secrets that the steps that are left read. */
  Set<String> secretsRead() {
    return secretsRead;
  }

  @Override
  public Optional<Yaml.Mapping> apply(Yaml original, Scope scope) {
    Set<StepKind> unwanted = EnumSet.of(StepKind.REPORT, StepKind.PUBLISH);
    if (!ownCluster) {
      unwanted.add(StepKind.CLUSTER);
    }
    if (secrets.withholdsFrom(original)) {
      unwanted.add(StepKind.LOGIN);
    }
    Optional<Yaml.Mapping> settled =
        Constants.inOwner(caches.saving(withEventVariables(original), scope), scope);
    Optional<Yaml.Mapping> step =
        settled.flatMap(
            each -> each.has("uses") ? action(original, each, unwanted) : script(each, unwanted));
    // A login is dropped for want of its secret, which is then what the job lacks.
    if (step.isPresent()
        || (settled.isPresent()
            && KnownSteps.ofAction(KnownSteps.action(original)) == StepKind.LOGIN)) {
      secretsRead.addAll(secrets.readBy(original));
    }
    return step;
  }

  private static Yaml withEventVariables(Yaml step) {
    if (!(step.get("run") instanceof Yaml.Scalar script)) {
      return step;
    }
    String text =
        EVENT_VARIABLE
            .matcher(script.text())
            .replaceAll(
                found ->
                    "\\${{ github."
                        + requireNonNullElse(found.group(1), found.group(2))
                            .toLowerCase(Locale.ROOT)
                        + " }}");
    return Yaml.Mapping.from(step).with("run", script.with(text));
  }

  private Optional<Yaml.Mapping> script(Yaml.Mapping step, Set<StepKind> unwanted) {
    if (!(step.get("run") instanceof Yaml.Scalar script)) {
      return Optional.of(step);
    }
    List<KnownSteps.Match> commands = StepEffects.ofScript(script.text(), legs);
    if (!drop(step, commands, unwanted)) {
      commands.forEach(command -> kept.add(command.kind()));
      return Optional.of(step);
    }
    // A script that tests and then uploads keeps its tests.
    String rest = Script.without(script.text(), unwanted);
    List<StepKind> left =
        StepEffects.ofScript(rest, legs).stream().map(KnownSteps.Match::kind).toList();
    if (!Collections.disjoint(left, unwanted)
        || !(left.contains(StepKind.TEST) || left.contains(StepKind.BUILD))) {
      return Optional.empty();
    }
    kept.addAll(left);
    return Optional.of(step.with("run", script.with(rest)));
  }

  private Optional<Yaml.Mapping> action(Yaml original, Yaml.Mapping step, Set<StepKind> unwanted) {
    String name = KnownSteps.action(step);
    Optional<StepSettler> composite = actions.settled(step);
    if (composite.isPresent()) {
      kept.addAll(composite.get().kept);
      dropped.putAll(composite.get().dropped);
      return Optional.of(switchedOff(step));
    } else if (name.endsWith("/checkout")) {
      kept.add(StepKind.SETUP);
      return Optional.of(checkout(original, step));
    }
    List<KnownSteps.Match> does = StepEffects.of(step, legs);
    if (drop(step, does, unwanted)) {
      return Optional.empty();
    }
    does.forEach(each -> kept.add(each.kind()));
    return Optional.of(switchedOff(step));
  }

  /** A step or a call, with false for each input that is or may be an order to publish. */
  static Yaml.Mapping switchedOff(Yaml.Mapping user) {
    Map<String, Yaml> inputs = new LinkedHashMap<>(user.get("with").entries());
    inputs.replaceAll(
        (key, value) -> {
          if (KnownSteps.switches().contains(key)
              && value.text().matches("(?is)true|\\$\\{\\{.*")) {
            return Scope.toYaml(BooleanNode.FALSE);
          }
          return key.matches("outputs|set") && value instanceof Yaml.Scalar text
              ? text.with(text.text().replaceAll("\\bpush=\\$\\{\\{.*?\\}\\}", "push=false"))
              : value;
        });
    return inputs.isEmpty() ? user : user.with("with", new Yaml.Mapping(inputs, 0));
  }

  /** The change is on the arm's branch, and the workflow's own token can read it. */
  private Yaml.Mapping checkout(Yaml original, Yaml.Mapping step) {
    Yaml.Mapping with = Yaml.Mapping.from(step.get("with"));
    for (String key : step.get("with").entries().keySet()) {
      Yaml value = with.get(key);
      JsonNode known = legs.get(0).evaluate(value).json();
      if (Constants.isEmptied(original.get("with").get(key), value)
          || (key.equals("ref") && known != null && event.isHead(known.asText()))) {
        with = with.without(key);
      }
    }
    return with.entries().isEmpty() ? step.without("with") : step.with("with", with);
  }

  /** Records the first that is unwanted, and tells whether there is one. */
  private boolean drop(Yaml step, List<KnownSteps.Match> does, Set<StepKind> unwanted) {
    Optional<KnownSteps.Match> found =
        does.stream().filter(each -> unwanted.contains(each.kind())).findFirst();
    found.ifPresent(
        each ->
            dropped.put(
                each.words().replaceFirst("^(\\S+) .{30,} (\\S+)$", "$1 ... $2")
                    + " ("
                    + file.where(step)
                    + ")",
                each.kind()));
    return found.isPresent();
  }
}
