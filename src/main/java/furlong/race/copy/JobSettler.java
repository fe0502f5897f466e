package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.BadInputException;
import furlong.workflow.JobName;
import furlong.workflow.JobRole;
import furlong.workflow.Matrix;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.WorkflowInputs;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles one job, removes its privileges, and decides whether it is raced or left out. */
final class JobSettler {
  private static final Set<String> KEYS =
      Set.of(
          "name",
          "needs",
          "if",
          "runs-on",
          "permissions",
          "environment",
          "concurrency",
          "outputs",
          "env",
          "defaults",
          "steps",
          "timeout-minutes",
          "strategy",
          "continue-on-error",
          "container",
          "services",
          "uses",
          "with",
          "secrets",
          "cache-mode",
          "snapshot");

  /** GitHub lets workflows call each other this deep. */
  private static final int MOST_LEVELS = 10;

  private final Survey survey;
  private final WorkflowFile file;
  private final WorkflowCall call;
  private final String key;
  private final String id;
  private final Yaml.Mapping original;
  private final String where;
  private final boolean named;
  private final boolean trusted;

  JobSettler(Survey survey, WorkflowFile file, WorkflowCall call, String key) {
    this.survey = survey;
    this.file = file;
    this.call = call;
    this.key = key;
    this.id = call.prefix() + key;
    Yaml.Mapping written = Yaml.Mapping.from(file.root().get("jobs").get(key));
    this.original =
        call.teamsFor(written)
            .map(team -> JobRunners.withTeamsRunner(written, team))
            .orElse(written);
    this.where = file.where(original);
    this.named = survey.options.keepPermissions() && survey.options.names(id, original);
    this.trusted = call.trusted() || named;
  }

  /**
   * A settled job.
   *
   * @param outputs the expression or the constant of each
   */
  record Settled(Yaml body, @Nullable JobTree called, Map<String, Yaml> outputs) {}

  /**
   * Settles the job, and records in the survey whether it is raced and what it does.
   *
   * @param earlierOutputs the outputs of earlier jobs that are settled
   */
  Settled settle(Scope earlierOutputs) throws IOException, InterruptedException {
    List<Scope> events = call.eventsFor(original, earlierOutputs, survey, choosesRunners());
    if (events.isEmpty()) {
      return skipped();
    }
    Scope scope = call.scope(events.get(0)).with(earlierOutputs);
    List<Scope> calls = call.eachInputs().stream().map(scope::with).toList();
    Yaml.Mapping head =
        Constants.inOwner(original.without("steps").without("if"), scope).orElseThrow();
    Legs every = Legs.of(head, scope, where);
    survey.count(0, every.all().size() * calls.size(), where);
    if (every.all().isEmpty()) {
      return leaveOut(
          new LeftOut(
              LeftOut.Kind.SKIPPED,
              at("strategy", "has a matrix with no legs " + survey.event.words())),
          List.of());
    }
    WorkflowFile called = original.has("uses") ? survey.calls.of(file, original).file() : null;
    JobRunners placing = new JobRunners(survey.options, file, key, head, called);
    Legs legs = every.keepingFewest(leg -> placing.foreign(calls, leg), called != null);
    if (legs.kept().isEmpty()) {
      return leaveOut(
          new LeftOut(
              LeftOut.Kind.BYPASSED,
              at("runs-on", "is for another operating system"),
              "name arms of its system"),
          legs.foreign());
    }
    survey.noteUnknownKeys(id, file, original, KEYS);
    survey.actions.read(file, original.get("steps"), 0);
    List<Scope> each = legs.scopes(calls);
    StepSettler steps =
        new StepSettler(
            file, original.get("steps"), survey.event, call.secrets(), survey.actions, each);
    Optional<Yaml.Mapping> settled =
        Constants.inJob(
            original,
            ChangeFilters.settle(original, legs.withoutRemovedKeys(original, scope)),
            steps);
    if (settled.isEmpty()) {
      return skipped();
    }
    boolean matrixSettled = !head.get("strategy").equals(original.get("strategy"));
    Yaml.Mapping body =
        forRace(legs.writeInto(ChangeFilters.withoutUnread(settled.get()), matrixSettled, where));
    if (called != null) {
      Yaml with =
          WorkflowInputs.typedFor(
              called.declared("inputs"), original.get("with"), body.get("with"));
      return call(body.has("with") ? body.with("with", with) : body, called, events, each, legs);
    }
    List<RunsOn> runners =
        original.has("uses") ? List.of() : each.stream().map(placing::today).toList();
    Optional<LeftOut> objection =
        original.has("uses")
            ? unreadCall()
            : new PublishingCheck(file, key, id, body, steps)
                .objection(named, !trusted && losesPrivileges())
                .or(() -> selfHosted(runners));
    JobRole role = original.has("uses") ? roleOfUnread() : JobRole.of(key, body, steps.kept());
    objection.or(() -> unmeasurable(steps, role)).ifPresent(why -> survey.leftOut.put(id, why));
    noteUnfiltered(steps);
    boolean publishes =
        JobRole.isNamedForPublishing(key, original)
            || (objection.isPresent() && !steps.dropped().isEmpty() && role != JobRole.TESTS);
    survey.jobs.put(
        id,
        new SurveyedJob(
            id,
            role,
            names(each),
            runners,
            legs.foreign(),
            Matrix.isComputed(legs.matrix()),
            placing.mayBeForeign(runners),
            secretsRead(steps),
            Stream.concat(
                    steps.dropped().keySet().stream(),
                    PublishingCheck.snapshot(file, original).stream())
                .map(Remark::text)
                .toList(),
            publishes,
            caches(steps.keys())));
    return new Settled(
        withKeptPermissions(body.without("snapshot")), null, body.get("outputs").entries());
  }

  private void noteUnfiltered(StepSettler steps) {
    for (String place : steps.unfiltered()) {
      survey.note(
          id, "The command at " + place + " does all of its work, whichever files changed.");
    }
  }

  /** The job with no privilege, no tie to a pull request and nothing that lets it skip work. */
  private Yaml.Mapping forRace(Yaml.Mapping job) {
    Yaml.Mapping body =
        FullWork.inJob(
            Privileges.removedFrom(
                Yaml.Mapping.from(survey.event.withoutFork(survey.event.withoutPullRefs(job)))));
    if (!original.has("uses")) {
      return body;
    }
    Yaml passed = call.secrets().passedBy(original.get("secrets"), body.get("secrets"));
    return StepSettler.switchedOff(
        passed.entries().isEmpty() ? body.without("secrets") : body.with("secrets", passed));
  }

  private boolean choosesRunners() {
    return file.jobs().values().stream()
        .anyMatch(
            job ->
                WorkflowFile.keysRead(job.get("runs-on"), "needs")
                    .contains(key.toLowerCase(Locale.ROOT)));
  }

  /**
   * A job whose time would say nothing of its runner is left out, unless {@code --job} names it.
   */
  private Optional<LeftOut> unmeasurable(StepSettler steps, JobRole role) {
    Optional<Remark> obstacle =
        steps.obstacles().stream().findFirst().filter(why -> role != JobRole.PLUMBING);
    obstacle.ifPresent(
        why ->
            survey.note(
                id,
                "WARNING: job "
                    + id
                    + " "
                    + why.text()
                    + ", so its time may say little of its runner."));
    return obstacle
        .filter(why -> !survey.options.names(id, original))
        .map(
            why ->
                new LeftOut(LeftOut.Kind.BYPASSED, why, "--job " + id + " races it all the same"));
  }

  private SurveyedJob.Caches caches(CacheKeys keys) {
    boolean takesOver = keys.restoresByKey() && (original.has("needs") || !call.prefix().isEmpty());
    return new SurveyedJob.Caches(
        List.copyOf(keys.withoutArchitecture()),
        takesOver ? List.of() : keys.unknownActions(),
        keys.hashesLegFile());
  }

  private Set<String> secretsRead(StepSettler steps) {
    Set<String> secrets = new TreeSet<>(steps.secretsRead());
    Stream.of(original.without("steps"), file.root().get("env"))
        .forEach(part -> secrets.addAll(call.secrets().readBy(part)));
    return secrets;
  }

  private boolean losesPrivileges() {
    Yaml permissions = permissions();
    return call.secrets().withholdsFrom(original)
        || (permissions != null && Permissions.write(permissions));
  }

  private Settled skipped() {
    return leaveOut(
        new LeftOut(
            LeftOut.Kind.SKIPPED,
            at("if", "does not run " + survey.event.words()),
            "race a commit in which its if lets it, or give --input or --repo what it looks for"),
        List.of());
  }

  private Settled leaveOut(LeftOut why, List<RunsOn> foreign) {
    survey.leftOut.put(id, why);
    survey.jobs.put(
        id,
        new SurveyedJob(
            id,
            JobRole.guess(key, original),
            names(List.of(Scope.EMPTY)),
            List.of(),
            foreign,
            false,
            false,
            Set.of(),
            List.of(),
            JobRole.isNamedForPublishing(key, original),
            SurveyedJob.Caches.NONE));
    return new Settled(original, null, Map.of());
  }

  /** The permissions that the job has today; absent where the repository's default holds. */
  private @Nullable Yaml permissions() {
    Yaml owner = original.has("permissions") ? original : file.root();
    return owner.has("permissions") ? owner.get("permissions") : call.granted();
  }

  /**
   * A job can have no more permissions than its caller, so the callers of a trusted job keep theirs
   * too.
   */
  private Yaml.Mapping withKeptPermissions(Yaml.Mapping body) {
    if (trusted) {
      survey.trusted.add(id);
    }
    Yaml permissions = permissions();
    return permissions != null
            && survey.trusted.stream().anyMatch(other -> (other + "/").startsWith(id + "/"))
        ? body.with("permissions", permissions)
        : body;
  }

  private Settled call(
      Yaml.Mapping body, WorkflowFile called, List<Scope> events, List<Scope> each, Legs legs)
      throws IOException, InterruptedException {
    if (id.split("/", -1).length >= MOST_LEVELS) {
      throw new BadInputException(
          file.where(original.get("uses"))
              + ": workflows call each other more than "
              + MOST_LEVELS
              + " deep; look for a loop");
    }
    List<JsonNode> inputs =
        each.stream()
            .map(leg -> WorkflowInputs.ofCall(called.declared("inputs"), body.get("with"), leg))
            .toList();
    Function<JsonNode, Scope> given =
        values -> survey.event.inputs().with("inputs", PartialValue.of(values));

    WorkflowSettler.Settled inner =
        WorkflowSettler.settle(
            survey,
            called,
            new WorkflowCall(
                id + "/",
                events,
                given.apply(WorkflowInputs.shared(inputs)),
                inputs.stream().map(given).toList(),
                call.secrets().inCall(original.get("secrets"), body.get("secrets")),
                names(each).stream().map(name -> name + JobName.CALLS).toList(),
                permissions(),
                trusted));
    if (!legs.foreign().isEmpty()) {
      survey.note(
          id,
          "The calls of job "
              + id
              + " for "
              + RunsOn.display(legs.foreign())
              + " are for another operating system, and do not run.");
    }
    return new Settled(withKeptPermissions(body), inner.tree(), inner.outputs());
  }

  /**
   * Why a call of a remote workflow that was not read is left out: it could publish. A dry run that
   * could not reach GitHub keeps the call, and says so.
   */
  private Optional<LeftOut> unreadCall() throws IOException, InterruptedException {
    String uses = original.get("uses").text();
    if (JobRole.isNamedOnlyForPublishing(key, original)) {
      return Optional.of(
          new LeftOut(
              LeftOut.Kind.BLOCKED,
              at("uses", "calls " + uses + ", which was not read, and is named for publishing")));
    }
    if (survey.calls.of(file, original).failure()
        instanceof CalledWorkflows.Remote.Unasked unasked) {
      survey.note(
          "",
          "This dry run could not fetch "
              + uses
              + " ("
              + unasked.why()
              + "). A race fetches it, and copies it like a local workflow.");
      return Optional.empty();
    }
    return Optional.of(
        new LeftOut(
            roleOfUnread() == JobRole.PLUMBING ? LeftOut.Kind.BYPASSED : LeftOut.Kind.BLOCKED,
            at("uses", "calls " + uses + ", which the token cannot read")));
  }

  private JobRole roleOfUnread() {
    JobRole role = JobRole.guess(key, original);
    boolean asked =
        file.jobs().values().stream()
            .anyMatch(job -> job.get("if").text().contains("needs." + key + ".outputs"));
    return asked && role != JobRole.TESTS ? JobRole.PLUMBING : role;
  }

  private Optional<LeftOut> selfHosted(List<RunsOn> runners) {
    return runners.stream()
        .filter(
            runner -> runner.json() != null && !runner.isHosted() && !survey.event.isPullRequest())
        .findFirst()
        .map(
            runner ->
                new LeftOut(
                    LeftOut.Kind.BLOCKED,
                    at(
                        "runs-on",
                        "runs on "
                            + runner.display()
                            + ", which may be self-hosted, and no pull request runs it"),
                    "a pull_request trigger brings it in"));
  }

  /** The patterns of the names that GitHub may give the job's legs. */
  private List<String> names(List<Scope> each) {

    List<String> own =
        each.stream()
            .map(leg -> JobName.own(key, original, leg))
            .distinct()
            .flatMap(
                text ->
                    original.has("strategy")
                        ? Stream.of(text, JobName.anyLeg(text))
                        : Stream.of(text))
            .toList();
    return call.names().stream()
        .flatMap(caller -> own.stream().map(text -> caller + text))
        .toList();
  }

  private Remark at(String part, String words) {
    return new Remark(words, file.where(original.has(part) ? original.get(part) : original));
  }
}
