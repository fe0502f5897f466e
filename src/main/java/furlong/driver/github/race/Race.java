package furlong.driver.github.race;

import static java.util.Objects.requireNonNull;

import furlong.engine.UserWorkflow;
import furlong.git.Snapshot;
import furlong.github.workflow.OtherWorkflows;
import furlong.github.workflow.RunsOn;
import furlong.github.workflow.SurveyedJob;
import furlong.github.workflow.Target;
import furlong.github.workflow.WorkflowFile;
import furlong.model.Arm;
import furlong.model.Price;
import furlong.suite.Arms;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A race that is ready to be shown and run. Preparing one uses no network and changes nothing. */
public final class Race {
  private static final String UNCHANGED = "unchanged";
  private static final String EDITED = "edited";

  private final RaceRequest request;
  private final RacedCommit checkout;
  private final List<RaceArm> sides;
  private final RaceDescription briefing;

  private Race(
      RaceRequest request, RacedCommit checkout, List<RaceArm> sides, boolean uncommitted) {
    this.request = request;
    this.checkout = checkout;
    this.sides = sides;
    this.briefing = new RaceDescription(request, checkout.shortCommit(), sides, uncommitted);
  }

  /**
   * What one arm's branch holds.
   *
   * @param workflows the text of each, by path
   * @param edited the other files that {@code --edit} wrote
   */
  public record Copy(
      String arm,
      String branch,
      Map<String, String> workflows,
      List<String> edited,
      List<String> deleted) {}

  /** Makes the copies, or refuses with the reason. */
  public static Race prepare(RaceRequest request, Environment environment)
      throws IOException, InterruptedException {
    RacedCommit checkout = RacedCommit.at(environment, request.ref());
    String path = checkout.workflow(request.workflow(), environment);
    Map<String, byte[]> workflows = checkout.snapshot().workflowFiles();
    List<String> paths = List.copyOf(workflows.keySet());
    RaceArm.Source source = new RaceArm.Source(checkout.snapshot(), List.of());
    List<RaceArm> sides = new ArrayList<>();
    String edit = request.edit();
    if (edit == null) {
      for (Arm arm : request.arms()) {
        sides.add(RaceArm.of(request, sides.size() + 1, arm, path, source, paths));
      }
    } else {
      sides.add(RaceArm.of(request, 1, editArm(UNCHANGED, request), path, source, paths));
      try (Worktree worktree = new Worktree(environment, checkout)) {
        Snapshot edited = worktree.edit(edit);
        sides.add(
            RaceArm.of(
                request,
                2,
                editArm(EDITED, request),
                path,
                new RaceArm.Source(edited, worktree.changes(edited)),
                paths));
      }
    }
    checkComparable(path, sides);
    OtherWorkflows.check(
        workflows,
        "in commit " + checkout.shortCommit(),
        sides.stream().map(RaceArm::branch).toList());
    return new Race(
        request, checkout, sides, request.ref().equals("HEAD") && checkout.differs(path));
  }

  /** The arms. One that leaves jobs where they are has a price only if they all share a runner. */
  public List<Arm> arms() {
    return sides.stream()
        .map(
            side -> {
              Arm arm = side.arm();
              List<Optional<Price>> prices =
                  side.legs().stream().map(this::price).distinct().toList();
              return side.target() != null || prices.size() != 1
                  ? arm
                  : new Arm(arm.name(), arm.kind(), arm.env(), prices.get(0).orElse(null));
            })
        .toList();
  }

  public UserWorkflow workload() {
    RaceArm first = sides.get(0);
    WorkflowFile file = first.selection().survey().file();
    Map<String, UserWorkflow.Branch> branches = new LinkedHashMap<>();
    sides.forEach(side -> branches.put(side.arm().name(), side.branch()));
    return new UserWorkflow(
        file.path(),
        file.name(),
        checkout.commit(),
        first.target() == null ? null : first.target().system(),
        branches,
        sides.stream()
            .flatMap(side -> side.legs().stream())
            .flatMap(leg -> price(leg).stream())
            .distinct()
            .toList(),
        sides.stream().mapToInt(side -> Math.max(1, side.legs().size())).max().orElseThrow(),
        sides.stream()
            .anyMatch(
                side ->
                    !side.legs().stream().allMatch(side::races)
                        || side.selection().running().stream().anyMatch(SurveyedJob::callsRemote)),
        request.edit() != null,
        request.appToken(),
        List.of());
  }

  public List<Copy> copies() {
    return sides.stream()
        .map(
            side -> {
              Map<Boolean, List<String>> others =
                  side.branch().changes().stream()
                      .filter(change -> !side.copies().containsKey(change.path()))
                      .collect(
                          Collectors.partitioningBy(
                              change -> change.base64() == null,
                              Collectors.mapping(UserWorkflow.Change::path, Collectors.toList())));
              return new Copy(
                  side.arm().name(),
                  side.branch().name(),
                  side.copies(),
                  requireNonNull(others.get(false)),
                  requireNonNull(others.get(true)));
            })
        .toList();
  }

  /** The ids of the jobs that will run. */
  public List<String> jobs() {
    return briefing.jobs();
  }

  /** Why each of the others will not, by id. */
  public Map<String, String> leftOut() {
    return sides.get(0).selection().leftOut();
  }

  /** What the user must know before the first push, one thing a line. */
  public List<String> plan() {
    return briefing.plan();
  }

  /** What every report of the results must say. */
  public List<String> notes() {
    return briefing.notes();
  }

  private Optional<Price> price(RunsOn leg) {
    return leg.labels().size() == 1
        ? request.prices().apply(leg.labels().get(0))
        : Optional.empty();
  }

  private static Arm editArm(String name, RaceRequest request) {
    Arm runner = request.arms().isEmpty() ? Arms.runner(name) : request.arms().get(0);
    return new Arm(name, runner.kind(), runner.env(), runner.price());
  }

  private static void checkComparable(String path, List<RaceArm> sides) {
    Problems problems = new Problems();
    for (RaceArm side : sides) {
      side.selection()
          .leftOut()
          .forEach(
              (id, why) -> {
                if (!sides.stream().allMatch(other -> other.selection().leftOut().containsKey(id))
                    && !isGoneFromOthers(id, side, sides)) {
                  problems.add(
                      path,
                      "job "
                          + id
                          + " would be left out on arm "
                          + side.arm().name()
                          + " alone, which would then seem faster, since there it "
                          + why
                          + "; name the jobs to race with --job");
                }
              });
      Target target = side.target();
      if (target != null && side.legs().stream().noneMatch(side::races)) {
        problems.add(
            path,
            "no job that is left has a "
                + target.system().display()
                + " runner to change, so the arms would not differ; name arms of the jobs' operating system");
      }
    }
    if (sides.size() == 2
        && sides.get(0).arm().name().equals(UNCHANGED)
        && sides.stream().map(Race::effect).distinct().count() == 1) {
      problems.add(
          path,
          "the --edit command changed only what the copies leave out, such as comments, triggers or other workflows, so the arms would not differ");
    }
    problems.throwIfAny();
  }

  /** A job that the edit deletes, and that would have been left out anyway, makes no arm faster. */
  private static boolean isGoneFromOthers(String id, RaceArm side, List<RaceArm> sides) {
    return side.equals(sides.get(0))
        && sides.stream()
            .skip(1)
            .flatMap(other -> other.selection().survey().all().stream())
            .noneMatch(job -> job.id().equals(id));
  }

  /** All that is on a side's branch, less its names. */
  private static List<Object> effect(RaceArm side) {
    String copy =
        requireNonNull(side.copies().get(UserWorkflow.COPY))
            .replace(side.branch().name(), "")
            .replace(side.branch().workflowName(), "");
    return List.of(
        copy,
        side.branch().changes().stream()
            .filter(change -> !change.path().equals(UserWorkflow.COPY))
            .collect(Collectors.toSet()));
  }
}
