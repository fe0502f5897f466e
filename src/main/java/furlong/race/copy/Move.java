package furlong.race.copy;

import static java.util.Objects.requireNonNull;

import furlong.model.OperatingSystem;
import furlong.output.Units;
import furlong.workflow.JobGraph;
import furlong.workflow.JobName;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Requirements;
import furlong.workflow.RunsOn;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves the jobs of finished copies to an arm's runner. A leg that is tied to an architecture which
 * one of the race's arms lacks keeps today's runner on every arm, and so do a leg whose artifact it
 * downloads and a leg that runs its build.
 */
final class Move {
  private static final int MOST_NAMED = 3;

  private final Survey survey;
  private final Target target;
  private final Map<String, List<Leg>> legsByJob;

  /** Why each leg stays, completing "the job ...". */
  private final Map<Leg, String> staying = new HashMap<>();

  Move(Survey survey, Target target, JobGraph graph) {
    this.survey = survey;
    this.target = target;
    this.legsByJob = KeptLegs.byJob(graph);
    ArchitectureBranches branches = new ArchitectureBranches(graph.workflows());
    for (List<Leg> legs : legsByJob.values()) {
      for (Leg leg : legs) {
        Optional<String> tie = tie(leg, legs);
        (tie.isPresent() ? tie : unequalTests(leg, branches))
            .ifPresent(why -> staying.put(leg, why));
      }
    }
    for (Deque<Leg> open = new ArrayDeque<>(graph.legs().filter(staying::containsKey).toList());
        !open.isEmpty(); ) {
      Leg leg = open.removeFirst();
      for (Leg supplier : Requirements.suppliersOf(leg)) {
        if (staying.putIfAbsent(
                supplier, "makes an artifact for " + leg.job().path() + ", which stays")
            == null) {
          open.add(supplier);
        }
      }
    }
    graph.legs().forEach(leg -> keptBuild(leg).ifPresent(why -> staying.putIfAbsent(leg, why)));
  }

  /** The copies with each job's new {@code runs-on}. The survey gains notes on what stays. */
  JobTree apply(JobTree today) {
    JobTree tree = today;
    for (Map.Entry<String, List<Leg>> job : legsByJob.entrySet()) {
      String id = job.getKey();
      List<Leg> legs = job.getValue();
      Yaml home = legs.get(0).job().yaml().get("runs-on");
      Yaml away =
          surveyed(id).mayBeForeign() && home.items().get(0) instanceof Yaml.Scalar label
              ? target.runsOnUnlessForeign(label)
              : target.runsOn();
      Yaml runsOn = KeptLegs.runsOn(legs, staying.keySet(), home, away);
      tree = tree.withJob(id, body -> body.with("runs-on", runsOn));
      legs.stream()
          .filter(staying::containsKey)
          .findFirst()
          .ifPresent(first -> noteStaying(legs, first, runsOn.equals(home)));
      noteAlreadyThere(id, legs);
    }
    noteSharedKeys();
    return tree;
  }

  /** Whether legs had to stay, and none that does any work is left to move. */
  boolean isFutile() {
    return !staying.isEmpty()
        && moving().allMatch(leg -> surveyed(leg.job().path()).role() == JobRole.PLUMBING);
  }

  boolean takesTestsToAnotherArchitecture() {
    return moving()
        .anyMatch(
            leg ->
                leg.runsOn().isArm() != target.arm()
                    && surveyed(leg.job().path()).role() == JobRole.TESTS);
  }

  List<RunsOn> keptRunners() {
    return staying.keySet().stream().map(Leg::runsOn).distinct().toList();
  }

  /** Each job that stays, with the reason. */
  List<String> reasons() {
    return legsByJob.values().stream()
        .flatMap(legs -> legs.stream().filter(staying::containsKey).limit(1))
        .map(leg -> leg.job().path() + " " + staying.get(leg))
        .toList();
  }

  /**
   * Why a leg needs the architecture that it has today. Nothing ties a leg on macOS, whose Arm
   * runners run x64 programs too.
   */
  private Optional<String> tie(Leg leg, List<Leg> siblings) {
    List<Target> arms = survey.options.targets();
    if (target.system() == OperatingSystem.MACOS) {
      return Optional.empty();
    } else if (!leg.runsOn().isArm()) {
      return arms.stream().anyMatch(Target::arm)
          ? Requirements.tiesToX64(leg).stream().map(Requirements.Unmet::what).findFirst()
          : Optional.empty();
    }
    boolean onPurpose =
        RunsOn.namesArm(leg.job().id())
            || siblings.stream().anyMatch(other -> !other.runsOn().isArm());
    return Optional.of("is there to run on Arm")
        .filter(why -> onPurpose && !arms.stream().allMatch(Target::arm));
  }

  /** Why a leg that downloads only from builds that stay could not run their programs elsewhere. */
  private Optional<String> keptBuild(Leg leg) {
    List<Leg> suppliers =
        Requirements.suppliersOf(leg).stream().filter(other -> other != leg).toList();
    return suppliers.stream()
        .filter(other -> surveyed(other.job().path()).role() == JobRole.BUILDS)
        .findFirst()
        .filter(build -> staying.keySet().containsAll(suppliers))
        .map(build -> "downloads the build of " + build.job().path() + ", which stays");
  }

  /**
   * Why a leg would not run the same tests on every arm. A job that {@code --job} names moves all
   * the same, with a warning.
   */
  private Optional<String> unequalTests(Leg leg, ArchitectureBranches branches) {
    String id = leg.job().path();
    if (surveyed(id).role() != JobRole.TESTS
        || survey.options.targets().stream().allMatch(arm -> arm.arm() == leg.runsOn().isArm())) {
      return Optional.empty();
    }
    Optional<String> why =
        branches
            .in(leg)
            .map(place -> "may run other tests on another architecture, to judge by " + place);
    if (survey.options.names(id, leg.job().yaml())) {
      why.ifPresent(words -> survey.note(id, "WARNING: job " + id + " " + words + "."));
      return Optional.empty();
    }
    return why.map(words -> words + "; --job " + id + " races it all the same");
  }

  private void noteStaying(List<Leg> legs, Leg first, boolean whole) {
    String id = first.job().path();
    String why = requireNonNull(staying.get(first));
    if (whole) {
      legs.forEach(leg -> staying.putIfAbsent(leg, why));
    }
    survey.note(
        id,
        whole
            ? "Job " + id + " keeps its runner on every arm: it " + why + "."
            : "These legs keep their runner on every arm: "
                + names(legs.stream().filter(staying::containsKey))
                + ". The first "
                + why
                + ".");
  }

  private void noteAlreadyThere(String id, List<Leg> legs) {
    String names = names(legs.stream().filter(this::isThereAlready));
    if (!names.isEmpty() && moving().findAny().isPresent()) {
      survey.note(id, "Not compared, for being on " + target.display() + " today: " + names + ".");
      if (target.arm()
          && legs.stream().noneMatch(leg -> staying.containsKey(leg) && !leg.runsOn().isArm())
          && legs.stream().anyMatch(leg -> !leg.runsOn().isArm())) {
        survey.note(
            id,
            "Job "
                + id
                + " runs on both architectures today, and a real move would leave it none on x64.");
      }
    }
  }

  private void noteSharedKeys() {
    List<String> places =
        moving()
            .filter(
                leg ->
                    leg.runsOn().isArm() != target.arm()
                        && target.system() != OperatingSystem.MACOS)
            .flatMap(leg -> surveyed(leg.job().path()).caches().withoutArchitecture().stream())
            .distinct()
            .toList();
    if (!places.isEmpty()) {
      survey.note(
          "",
          "Before a real move to "
              + target.display()
              + ", give these caches keys with ${{ runner.arch }}, or a newer version of their action; otherwise they hand over files of the other architecture: "
              + String.join(", ", places)
              + ".");
    }
  }

  private Stream<Leg> moving() {
    return legsByJob.values().stream()
        .flatMap(List::stream)
        .filter(leg -> !staying.containsKey(leg) && !isThereAlready(leg));
  }

  /** Whether a leg would have the same runner on this arm as on the arm that moves nothing. */
  private boolean isThereAlready(Leg leg) {
    return survey.options.racesToday() && leg.runsOn().labels().equals(target.runner().labels());
  }

  private SurveyedJob surveyed(String id) {
    return requireNonNull(survey.jobs.get(id));
  }

  private static String names(Stream<Leg> legs) {
    return Units.firstFew(
        legs.map(leg -> leg.name().replace(JobName.ANY, "*")).toList(), MOST_NAMED);
  }
}
