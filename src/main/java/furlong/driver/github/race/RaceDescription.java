package furlong.driver.github.race;

import furlong.engine.Work;
import furlong.github.workflow.RunsOn;
import furlong.github.workflow.SurveyedJob;
import furlong.github.workflow.WorkflowFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A race in words: what it will do, and what its results will and will not mean. */
record RaceDescription(
    RaceRequest request, String commit, List<RaceArm> sides, boolean uncommitted) {
  List<String> jobs() {
    return sides.stream()
        .flatMap(side -> side.selection().running().stream())
        .map(SurveyedJob::id)
        .distinct()
        .toList();
  }

  List<String> plan() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Race "
            + file().path()
            + " at "
            + commit
            + (request.repository() == null ? "" : " in " + request.repository())
            + ", with the jobs: "
            + String.join(", ", jobs()));
    sides.forEach(
        side ->
            lines.add("  " + side.arm().name() + ": pushes to the branch " + side.branch().name()));
    sides.stream()
        .flatMap(side -> side.selection().kept().stream())
        .filter(job -> !job.hazards().isEmpty())
        .map(
            job ->
                "WARNING: job "
                    + job.id()
                    + " runs on every arm in every round because you named it, although it "
                    + String.join("; ", job.hazards())
                    + ".")
        .distinct()
        .forEach(lines::add);
    lines.add(
        "The copies have "
            + (request.keepPermissions()
                ? "read-only permissions, but the named jobs KEEP THEIR WRITE PERMISSIONS,"
                : "read-only permissions")
            + " and no concurrency group. The branches hold no other workflow, and are deleted at the end with their GitHub caches.");
    lines.add(
        "Installed apps, such as preview deployers, will see the branches and each push to them. So will webhooks and other CI services.");
    lines.add(
        "The runs share your account's runners and the repository's cache space with real ones.");
    lines.addAll(notes());
    sides.stream()
        .flatMap(side -> side.selection().skipped().stream())
        .distinct()
        .forEach(
            id ->
                lines.add(
                    "Job "
                        + id
                        + " is skipped: its if is false on a push to the race's branches."));
    return lines;
  }

  List<String> notes() {
    Set<String> notes = new LinkedHashSet<>();
    notes.add(
        "This measures warm reruns of one commit, "
            + commit
            + ", after an unmeasured first run on each arm. A commit that changes code may rebuild more, and a step that looks for changed files finds none.");
    if (request.edit() != null) {
      notes.add("Arm edited is the commit after: " + request.edit());
    }
    if (uncommitted) {
      notes.add(file().path() + " has changes that are not committed, and they are not raced.");
    }
    for (RaceArm side : sides) {
      side.selection()
          .leftOut()
          .forEach((id, why) -> notes.add("Job " + id + " is left out: it " + why + "."));
      side.selection().running().forEach(job -> runners(side, job).ifPresent(notes::add));
    }
    if (!request.jobs().isEmpty()) {
      notes.add(
          "The whole workflow here is only the jobs named by --job, with those that they need: "
              + String.join(", ", jobs())
              + ".");
    }
    sharing("depot")
        .ifPresent(
            arms ->
                notes.add(
                    "Arms "
                        + arms
                        + " share Depot's cache, which ignores branches: they warm one another, and real runs on Depot see what they save."));
    sharing("blacksmith")
        .ifPresent(
            arms ->
                notes.add(
                    "Arms "
                        + arms
                        + " share Blacksmith's cache. It ignores branches if your organization has switched branch isolation off, and then they warm one another."));
    int legs = sides.stream().mapToInt(side -> side.legs().size()).sum();
    if (legs > Work.DEFAULT_ACCOUNT_LIMIT) {
      notes.add(
          "A round has "
              + legs
              + " jobs. If your plan runs fewer at once ("
              + Work.DEFAULT_ACCOUNT_LIMIT
              + " on GitHub Free), queue times measure the plan and not the runner.");
    }
    return List.copyOf(notes);
  }

  private static Optional<String> runners(RaceArm side, SurveyedJob job) {
    if (side.target() == null) {
      return Optional.empty();
    }
    if (job.callsRemote()) {
      return Optional.of(
          "Job "
              + job.id()
              + " calls a remote workflow, whose jobs keep their runners and their concurrency groups on every arm.");
    }
    String staying = display(job.runners().stream().filter(leg -> !side.races(leg)));
    List<RunsOn> moving = job.runners().stream().filter(side::races).distinct().toList();
    List<String> sentences = new ArrayList<>();
    if (!staying.isEmpty()) {
      sentences.add(
          "Job "
              + job.id()
              + " on "
              + staying
              + " is for another operating system: it keeps its runner, runs and is billed on every arm, and is left out of the figures.");
    }
    if (moving.size() > 1) {
      sentences.add(
          "The legs of job "
              + job.id()
              + " on "
              + display(moving.stream())
              + " all move to the arm's one runner.");
    }
    return sentences.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", sentences));
  }

  /** The arms that use a vendor's runners, if there are several. */
  private Optional<String> sharing(String vendor) {
    List<String> arms =
        sides.stream()
            .filter(
                side ->
                    side.arm().provider().equalsIgnoreCase(vendor)
                        || (side.target() != null
                                ? side.target().runner().labels().stream()
                                : side.legs().stream().flatMap(leg -> leg.labels().stream()))
                            .anyMatch(label -> label.toLowerCase(Locale.ROOT).startsWith(vendor)))
            .map(side -> side.arm().name())
            .toList();
    return arms.size() > 1 ? Optional.of(String.join(" and ", arms)) : Optional.empty();
  }

  private static String display(Stream<RunsOn> runners) {
    return runners.map(RunsOn::display).distinct().collect(Collectors.joining(" and "));
  }

  private WorkflowFile file() {
    return sides.get(0).selection().survey().file();
  }
}
