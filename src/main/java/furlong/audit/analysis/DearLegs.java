package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.model.OperatingSystem;
import furlong.output.Units;
import furlong.replay.Loss;
import furlong.support.input.Json;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pull requests run a version or a system that seldom finds what the others do not. */
final class DearLegs implements ActionFinder {
  private static final int FEWEST_RUNS = 20;

  /** Legs are worth their time if they alone turn more than this share of their runs red. */
  private static final double SELDOM = 0.02;

  private static final Pattern VERSION =
      Pattern.compile(
          "(?i)[a-z]*-?\\d+(\\.[\\dx]+)*\\w?(-\\w+)?|\\p{XDigit}{7,40}|(old)?stable|beta|nightly|latest|lts(/.*)?|main|master");

  /** A version that is no preview and no other implementation, as 3.15-dev and pypy-3.11 are. */
  private static final Pattern RELEASE =
      Pattern.compile("(?i)(v|py|go)?\\d{1,6}(\\.[\\dx]+)*|stable|latest|lts/\\*");

  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(workflow -> !workflow.isInferred())
        .flatMap(
            workflow ->
                workflow.graph().jobs().stream()
                    .collect(groupingBy(Job::path, LinkedHashMap::new, toList()))
                    .values()
                    .stream()
                    .map(same -> same.get(0))
                    .filter(
                        job ->
                            job.runnerLegs()
                                .allMatch(
                                    leg ->
                                        leg.role() != JobRole.PLUMBING
                                            && leg.publishes().isEmpty()))
                    .flatMap(
                        job ->
                            Matrix.plainAxes(job).entrySet().stream()
                                .flatMap(
                                    axis ->
                                        choices(axis.getValue())
                                            .flatMap(
                                                dropped ->
                                                    find(
                                                        workflow,
                                                        job,
                                                        axis.getKey(),
                                                        dropped,
                                                        scope)
                                                        .stream())
                                            .limit(1))));
  }

  /**
   * The values that might go, the most first. Linux stays, and so do the oldest and the newest of
   * several versions.
   */
  private static Stream<List<String>> choices(List<String> values) {
    int last = values.size() - 1;
    if (last < 1 || Matrix.countsUp(values)) {
      return Stream.empty();
    }
    List<String> foreign =
        values.stream()
            .filter(
                value ->
                    OperatingSystem.of(List.of(value))
                        .filter(system -> system != OperatingSystem.LINUX)
                        .isPresent())
            .toList();
    if (!foreign.isEmpty()) {
      return Stream.concat(Stream.of(foreign), foreign.stream().map(List::of))
          .filter(some -> some.size() < values.size());
    }
    if (!values.stream().allMatch(VERSION.asMatchPredicate())) {
      return Stream.empty();
    }
    List<String> releases =
        values.stream()
            .filter(RELEASE.asMatchPredicate())
            .sorted(Comparator.comparing(DearLegs::numbers, Arrays::compare))
            .toList();
    if (releases.isEmpty()) {
      return last > 1
          ? Stream.of(values.subList(1, last))
          : Stream.of(values.subList(1, 2), values.subList(0, 1));
    }
    String newest = releases.get(releases.size() - 1);
    String oldest = last > 1 ? releases.get(0) : newest;
    return Stream.of(
        values.stream().filter(value -> !value.equals(oldest) && !value.equals(newest)).toList());
  }

  /** A release without a number, such as stable, is the newest. */
  private static int[] numbers(String release) {
    int[] parts =
        NUMBER
            .matcher(release)
            .results()
            .mapToInt(part -> Integer.parseInt(part.group()))
            .toArray();
    return parts.length == 0 ? new int[] {Integer.MAX_VALUE} : parts;
  }

  private static Optional<Proposal> find(
      PastWorkflow workflow, Job job, String axis, List<String> dropped, AuditScope scope) {
    List<String> values = requireNonNull(Matrix.plainAxes(job).get(axis));
    Set<JobSeries> legs =
        workflow.series().stream()
            .filter(
                series ->
                    series.definition().stream()
                        .flatMap(Leg::withCallers)
                        .anyMatch(
                            leg ->
                                leg.job().path().equals(job.path())
                                    && dropped.contains(leg.values().path(axis).asText())))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<PastRun> runs =
        legs.stream()
            .flatMap(series -> series.jobs().stream())
            .map(PastJob::run)
            // The copies of a sampled run repeat its luck, and are no further evidence.
            .filter(run -> run.isOn("pull_request") && run.isRead())
            .distinct()
            .toList();
    long alone = failedAlone(runs, legs, job);
    if (runs.size() < FEWEST_RUNS || alone > SELDOM * runs.size()) {
      return Optional.empty();
    }
    ArrayNode kept = Json.MAPPER.createArrayNode();
    IntStream.range(0, values.size())
        .filter(i -> !dropped.contains(values.get(i)))
        .forEach(i -> kept.add(job.matrix().get(axis).get(i)));
    String name = scope.history().alias().apply("job", job.path());
    Set<String> events = workflow.graph().file().events().keySet();
    boolean later = Stream.of("push", "schedule", "merge_group").anyMatch(events::contains);
    return Optional.of(
        Proposal.ofJob("legs", workflow, name, scope)
            .saying(
                "Take "
                    + Units.firstFew(dropped.stream().map(scope::show).toList(), 3)
                    + " of "
                    + scope.show(workflow, name)
                    + " off pull requests",
                (dropped.size() == 1 ? "It" : "They")
                    + " failed alone in "
                    + Units.count(alone)
                    + " of "
                    + count(runs.size(), "run")
                    + ". "
                    + (later
                        ? "Every other event still runs all legs."
                        : "Run all legs on the default branch or on a schedule."))
            .about(legs.stream().map(JobSeries::name))
            .editing(
                Stream.of(
                    Edit.set(
                        job.file(),
                        List.of("jobs", job.id(), "strategy", "matrix", axis),
                        "${{ fromJSON(github.event_name == 'pull_request' && "
                            + literal(kept)
                            + " || "
                            + literal(job.matrix().get(axis))
                            + ") }}",
                        "")))
            .givingUp(Loss.Kind.UNTESTED, Loss.Kind.CHECK_GONE, Loss.Kind.MISSED_FAILURE)
            .doubting(
                Artifacts.consumerOf(job)
                    .map(
                        other ->
                            other.where()
                                + ": "
                                + other.id()
                                + " may need the files that these legs upload"))
            .doubting(
                Optional.of(
                        job.where()
                            + ": only pull requests run this workflow, so these legs would never run")
                    .filter(why -> !later))
            .doubting(
                Optional.of(job.where() + ": its include would bring these legs back")
                    .filter(
                        why ->
                            job.matrix()
                                .path("include")
                                .valueStream()
                                .anyMatch(extra -> dropped.contains(extra.path(axis).asText())))));
  }

  private static String literal(JsonNode values) {
    return "'" + values.toString().replace("'", "''") + "'";
  }

  /** The number of runs in which only these legs failed, while the job's others passed. */
  private static long failedAlone(List<PastRun> runs, Set<JobSeries> legs, Job job) {
    // A sibling that was cancelled, or did not run, might have failed too.
    Predicate<PastJob> sibling =
        other ->
            !legs.contains(other.series())
                && other.series().definition().stream()
                    .flatMap(Leg::withCallers)
                    .anyMatch(leg -> leg.job().path().equals(job.path()));
    return runs.stream()
        .filter(
            run ->
                run.failed()
                    && !run.failures().isEmpty()
                    && run.failures().stream().allMatch(failure -> legs.contains(failure.series())))
        .filter(
            run ->
                run.jobs().stream().anyMatch(sibling)
                    && run.jobs().stream().filter(sibling).allMatch(PastJob::succeeded))
        .count();
  }
}
