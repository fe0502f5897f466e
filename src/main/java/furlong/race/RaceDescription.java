package furlong.race;

import static java.util.Objects.requireNonNull;

import furlong.batch.plan.Work;
import furlong.output.Units;
import furlong.race.copy.Copies;
import furlong.race.copy.Remark;
import furlong.race.copy.SurveyedJob;
import furlong.race.copy.Target;
import furlong.workflow.RunsOn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A race in words: what it will do, and what its results will and will not mean. */
final class RaceDescription {
  private static final int MOST_LISTED = 12;
  private static final int MOST_EXPLAINED = 4;

  private final RaceRequest request;
  private final String commit;
  private final List<RaceArm> raceArms;
  private final boolean uncommitted;

  RaceDescription(RaceRequest request, String commit, List<RaceArm> raceArms, boolean uncommitted) {
    this.request = request;
    this.commit = commit;
    this.raceArms = raceArms;
    this.uncommitted = uncommitted;
  }

  /** The jobs that run on any arm. */
  List<SurveyedJob> raced() {
    Set<String> seen = new HashSet<>();
    return raceArms.stream()
        .flatMap(raceArm -> raceArm.copies().raced().stream())
        .filter(job -> seen.add(job.id()))
        .toList();
  }

  /** What is raced and what is not, in three lines. */
  List<String> summary() {
    List<String> left = new ArrayList<>(copies().leftOut().keySet());
    // A caller that is left out is named in place of all the jobs that it calls.
    left.removeIf(
        id ->
            id.contains("/")
                && copies().leftOut().containsKey(id.substring(0, id.lastIndexOf('/'))));
    List<String> parts =
        new ArrayList<>(left.isEmpty() ? List.of() : List.of(list(byCaller(left, id -> id))));
    if (raced().stream().anyMatch(job -> !job.foreign().isEmpty())) {
      parts.add("legs for other systems");
    }
    if (raced().stream().anyMatch(job -> !job.droppedSteps().isEmpty())) {
      parts.add("steps that publish or report");
    }
    Map<String, String> legs = new LinkedHashMap<>();
    raced().stream()
        .sorted(Comparator.comparing(SurveyedJob::role))
        .forEach(job -> legs.put(job.id(), withLegs(job)));
    return List.of(
        "Race "
            + copies().file().path()
            + " at "
            + commit
            + (request.repository() == null ? "" : " in " + request.repository())
            + (copies().actsAsPullRequest()
                ? ", as a pull request runs it: "
                : ", which has no pull request trigger: ")
            + raceArms.stream()
                .map(raceArm -> raceArm.name())
                .collect(Collectors.joining(" against "))
            + ".",
        "Raced: "
            + list(byCaller(List.copyOf(legs.keySet()), id -> requireNonNull(legs.get(id))))
            + ".",
        "Left out: " + (parts.isEmpty() ? "nothing" : String.join("; ", parts)) + ".");
  }

  /** What else the user must know before the first push, one thing a line. */
  List<String> details() {
    List<String> lines = new ArrayList<>();
    if (raceArms.get(0).target() == null && !raceArms.get(0).legs().isEmpty()) {
      lines.add("Today these jobs run on " + RunsOn.display(raceArms.get(0).legs()) + ".");
    }
    lines.add(
        "The copies have read-only permissions, no environment and no secret but GITHUB_TOKEN"
            + (request.secrets().isEmpty() && !request.keepPermissions()
                ? "."
                : ", except as follows."));
    if (request.keepPermissions()) {
      lines.add(
          "WARNING: on every arm in every round, these jobs KEEP THEIR PERMISSIONS AND ENVIRONMENT: "
              + String.join(", ", request.jobs())
              + ".");
    }
    request
        .secrets()
        .forEach(
            secret ->
                lines.add(
                    readers(secret).isEmpty()
                        ? "WARNING: no raced job reads the secret "
                            + secret
                            + "; check its spelling."
                        : "The secret "
                            + secret
                            + " is passed, and read by: "
                            + String.join(", ", readers(secret))
                            + "."));
    Set<String> withheld = new TreeSet<>();
    raced().forEach(job -> withheld.addAll(job.secrets()));
    withheld.removeAll(request.secrets());
    withheld.forEach(
        secret ->
            lines.add(
                "The secret "
                    + secret
                    + " is empty for "
                    + list(readers(secret))
                    + "; --secret "
                    + secret
                    + " would pass it."));
    lines.addAll(notes());
    lines.add(
        "The race pushes to "
            + raceArms.stream()
                .map(raceArm -> raceArm.branch().name())
                .collect(Collectors.joining(" and "))
            + ", and deletes them at the end. Installed apps, such as preview deployers, will see each push. So will webhooks and other CI services.");
    lines.add(
        "The runs share your account's runners and the repository's cache space with real ones.");
    return lines;
  }

  private List<String> readers(String secret) {
    return raced().stream()
        .filter(job -> job.secrets().contains(secret))
        .map(SurveyedJob::id)
        .toList();
  }

  /** What every report of the results must say. */
  List<String> notes() {
    Set<String> notes = new LinkedHashSet<>();
    notes.add(
        "This measures warm reruns of one commit, "
            + commit
            + ", after an unmeasured first run has filled each arm's own caches. Known result caches are off. A commit that changes code may rebuild more.");
    List<String> hiding =
        raced().stream().flatMap(job -> job.caches().hiddenIn().stream()).distinct().toList();
    if (!hiding.isEmpty()) {
      notes.add(
          "Furlong cannot see the cache keys of "
              + Units.firstFew(hiding, MOST_EXPLAINED)
              + ". In each arm's first run, the jobs that use them restore no cache (cache-mode: write-only), so that the arm saves its own.");
    }
    if (request.change() != null) {
      notes.add(request.change().note());
    }
    if (uncommitted) {
      notes.add(
          copies().file().path() + " has changes that are not committed, and they are not raced.");
    }
    for (RaceArm raceArm : raceArms) {
      notes.addAll(aboutLeftOut(raceArm.copies().leftOut()));
      raceArm.copies().raced().forEach(job -> notes.addAll(aboutJob(raceArm, job)));
      notes.addAll(raceArm.copies().notes());
      Target target = raceArm.target();
      if (target != null
          && raceArms.get(0).target() == null
          && raceArm.legs().stream()
              .allMatch(leg -> leg.labels().equals(target.runner().labels()))) {
        notes.add(
            "Every job is on "
                + raceArm.name()
                + " today, so that arm and today are the same runner.");
      }
    }
    if (!request.jobs().isEmpty()) {
      notes.add(
          "The whole workflow here is only the jobs named by --job, with those that they need: "
              + list(raced().stream().map(SurveyedJob::id).toList())
              + ".");
    }
    sharing("depot")
        .ifPresent(
            arms ->
                notes.add(
                    "Arms "
                        + arms
                        + " share Depot's cache, which ignores branches. Where an action hides its keys, they warm one another, and share entries with real runs on Depot."));
    sharing("blacksmith")
        .ifPresent(
            arms ->
                notes.add(
                    "Arms "
                        + arms
                        + " share Blacksmith's cache. It ignores branches if your organization has switched branch isolation off, and then they warm one another where an action hides its keys."));
    int legs = raceArms.stream().mapToInt(raceArm -> raceArm.legs().size()).sum();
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

  /** A sentence for each job that is left out, or one for many jobs that have the same reason. */
  private static List<String> aboutLeftOut(Map<String, Remark> reasons) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    reasons.forEach(
        (id, why) -> byReason.computeIfAbsent(why.words(), unused -> new ArrayList<>()).add(id));
    List<String> notes = new ArrayList<>();
    byReason.forEach(
        (why, ids) -> {
          if (ids.size() > MOST_EXPLAINED) {
            notes.add(
                "Each of these jobs is left out, since it "
                    + why
                    + ": "
                    + String.join(", ", ids)
                    + ".");
          } else {
            ids.forEach(
                id ->
                    notes.add(
                        "Job "
                            + id
                            + " is left out: it "
                            + requireNonNull(reasons.get(id)).text()
                            + "."));
          }
        });
    return notes;
  }

  private static List<String> aboutJob(RaceArm raceArm, SurveyedJob job) {
    List<String> notes = new ArrayList<>();
    if (!job.foreign().isEmpty()) {
      notes.add(
          "Job "
              + job.id()
              + " runs without its legs on "
              + RunsOn.display(job.foreign())
              + ", which are for another operating system.");
    }
    if (job.mayBeForeign()) {
      notes.add(
          "Any legs of job "
              + job.id()
              + " that turn out to be for another system keep their runners, and are billed but not compared.");
    }
    if (!job.droppedSteps().isEmpty()) {
      notes.add(
          "Job " + job.id() + " runs without: " + String.join(", ", job.droppedSteps()) + ".");
    }
    if (raceArm.target() != null && job.runners().stream().distinct().count() > 1) {
      notes.add(
          "The legs of job "
              + job.id()
              + " are on "
              + RunsOn.display(job.runners())
              + " today. Those that move all take the arm's one runner.");
    }
    return notes;
  }

  /** The arms that use a vendor's runners, if there are several. */
  private Optional<String> sharing(String vendor) {
    List<String> arms =
        raceArms.stream()
            .filter(
                raceArm ->
                    raceArm.arm().provider().equalsIgnoreCase(vendor)
                        || (raceArm.target() != null
                                ? raceArm.target().runner().labels().stream()
                                : raceArm.legs().stream().flatMap(leg -> leg.labels().stream()))
                            .anyMatch(label -> label.toLowerCase(Locale.ROOT).startsWith(vendor)))
            .map(raceArm -> raceArm.name())
            .toList();
    return arms.size() > 1 ? Optional.of(String.join(" and ", arms)) : Optional.empty();
  }

  private static String withLegs(SurveyedJob job) {
    int legs = job.runners().size();
    return job.id()
        + (job.computed() ? " (the run makes its legs)" : legs > 1 ? " (" + legs + " legs)" : "");
  }

  /**
   * The jobs to list. Where there are too many, the jobs of one called workflow are counted
   * instead.
   */
  private static List<String> byCaller(List<String> ids, UnaryOperator<String> alone) {
    Map<String, List<String>> calls = new LinkedHashMap<>();
    ids.forEach(
        id ->
            calls
                .computeIfAbsent(
                    ids.size() > MOST_LISTED ? id.replaceFirst("/.*", "") : id,
                    unused -> new ArrayList<>())
                .add(id));
    return calls.entrySet().stream()
        .map(
            call ->
                call.getValue().size() == 1
                    ? alone.apply(call.getValue().get(0))
                    : call.getValue().size() + " jobs of " + call.getKey())
        .toList();
  }

  private static String list(List<String> items) {
    return Units.firstFew(items, MOST_LISTED);
  }

  private Copies copies() {
    return raceArms.get(0).copies();
  }
}
