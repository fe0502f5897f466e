package furlong.race.copy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.suite.ResultCaches;
import furlong.workflow.CalledScripts;
import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.Script;
import furlong.workflow.StepEffects;
import furlong.workflow.StepKind;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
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
 * Settles the steps of one job or composite action, drops those that publish or report, and records
 * what it found.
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
  private final CacheKeys keys;
  private final boolean ownCluster;

  private final Set<StepKind> kept = EnumSet.noneOf(StepKind.class);
  private final Map<Remark, StepKind> dropped = new LinkedHashMap<>();
  private final Set<String> secretsRead = new TreeSet<>();
  private final List<Remark> obstacles = new ArrayList<>();
  private final List<String> unfiltered = new ArrayList<>();
  private boolean looksUpImage;

  /**
   * Prepares to settle one list of steps.
   *
   * @param legs the scope of each leg, so that a command which comes from the matrix is recognised
   *     too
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
    this.keys = new CacheKeys(file, event.tag());
    this.ownCluster = StepEffects.startOwnCluster(steps);
  }

  /** What the steps that are left do. */
  Set<StepKind> kept() {
    return kept;
  }

  /** The steps and commands that were dropped, with what each does. */
  Map<Remark, StepKind> dropped() {
    return dropped;
  }

  /** The repository's secrets that the steps that are left read. */
  Set<String> secretsRead() {
    return secretsRead;
  }

  CacheKeys keys() {
    return keys;
  }

  /** Why a race could not time the steps' work, each completing "the job ...". */
  List<Remark> obstacles() {
    return obstacles;
  }

  /** The places of the commands that were made to do all of their work, whichever files changed. */
  List<String> unfiltered() {
    return unfiltered;
  }

  /**
   * Whether a step asks a registry for an image, or is a push that hangs on an earlier step's
   * answer.
   */
  boolean looksUpImage() {
    return looksUpImage;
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
    // A dropped login's secret counts as read, so that the plan can say how to pass it.
    if (step.isPresent()
        || (settled.isPresent()
            && KnownSteps.ofAction(KnownSteps.action(original)) == StepKind.LOGIN)) {
      secretsRead.addAll(secrets.readBy(original));
    }
    looksUpImage |=
        settled
            .filter(
                each ->
                    KnownSteps.find("image-lookup", each).isPresent()
                        || (step.isEmpty()
                            && !WorkflowFile.pathsRead(Yaml.of("if", each.get("if")), "steps")
                                .isEmpty()))
            .isPresent();
    return step.map(this::measurable);
  }

  /** A step that stays, changed so that every round of every arm does the same, whole work. */
  private Yaml.Mapping measurable(Yaml.Mapping step) {
    String script = step.get("run").text();
    if (!FullWork.unfiltered(script).equals(script)) {
      unfiltered.add(file.where(step));
    }
    Yaml.Mapping whole = FullWork.inStep(step);
    KnownSteps.find("elsewhere", whole)
        .ifPresent(
            words ->
                obstacles.add(
                    placed(words, step).after("hands its work to other machines, with ")));
    KnownSteps.find("only-changed", whole)
        .ifPresent(
            words ->
                obstacles.add(
                    placed(words, step)
                        .after("works only on changed files, of which a round has none, with ")));
    outOfReach(whole.get("run").text())
        .ifPresent(
            words ->
                obstacles.add(
                    placed(words, step)
                        .after(
                            "may skip its tests by a filter or a result cache, in a script that calls ")));
    return keys.own(whole);
  }

  /** A command that would need an edit, in one of the repository's scripts, which no copy edits. */
  private Optional<String> outOfReach(String script) {
    return CalledScripts.after(script, actions.asRepository())
        .substring(script.length())
        .lines()
        .map(String::strip)
        .filter(line -> !ResultCaches.offIn(FullWork.unfiltered(line)).equals(line))
        .filter(
            line -> Script.commands(line).stream().anyMatch(each -> each.kind() == StepKind.TEST))
        .findFirst();
  }

  /** The words of a command, without the middle of a long one, at their step's line. */
  private Remark placed(String words, Yaml step) {
    return new Remark(words.replaceFirst("^(\\S+) .{30,} (\\S+)$", "$1 ... $2"), file.where(step));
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
        || !(left.contains(StepKind.TEST)
            || left.contains(StepKind.BUILD)
            || KnownSteps.find("image-lookup", step).isPresent())) {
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
      obstacles.addAll(composite.get().obstacles);
      unfiltered.addAll(composite.get().unfiltered);
      keys.include(composite.get().keys);
      looksUpImage |= composite.get().looksUpImage;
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

  /**
   * A checkout of the arm's branch in place of the pull request's head, and without an emptied
   * token.
   */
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

  /** Records the first of a step's effects that is unwanted, and tells whether there is one. */
  private boolean drop(Yaml step, List<KnownSteps.Match> does, Set<StepKind> unwanted) {
    Optional<KnownSteps.Match> found =
        does.stream().filter(each -> unwanted.contains(each.kind())).findFirst();
    found.ifPresent(each -> dropped.put(placed(each.words(), step), each.kind()));
    return found.isPresent();
  }
}
