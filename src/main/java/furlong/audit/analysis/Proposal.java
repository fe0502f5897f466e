package furlong.audit.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.output.Units;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.replay.Loss;
import furlong.support.process.Words;
import furlong.workflow.Edit;
import furlong.workflow.Workflows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An action as its finder describes it: edits, and at most an assumption about speed. Nothing in it
 * is priced.
 */
final class Proposal {
  private static final int MOST_NAMED = 6;

  final String kind;
  final PastWorkflow workflow;
  final @Nullable String job;
  final String id;
  final List<Edit> edits = new ArrayList<>();
  final Map<JobSeries, Assumption> assumptions = new LinkedHashMap<>();

  /** Why its patch is not to be offered, whatever the replay finds. */
  final List<String> doubts = new ArrayList<>();

  final Map<String, Object> details = new LinkedHashMap<>();
  ActionBasis basis = ActionBasis.REPLAYED;
  String advice = "";
  String reason = "";

  boolean changesBill = true;
  boolean changesWait = true;

  /**
   * Whether it trades money for the wait or the wait for money, and must gain more than it pays.
   */
  boolean trades;

  /** Its worth where that is not in a saving, as a share of the bill and the wait. */
  double leastWorth;

  /** The losses that are its point, and so do not hold its patch back. */
  Set<Loss.Kind> intended = Set.of();

  List<String> jobs;
  List<String> steps = List.of();

  private @Nullable List<String> raceArguments;

  /** The id is made of names alone, so that it stays the same as the history grows. */
  private Proposal(
      String kind, PastWorkflow workflow, @Nullable String job, String subject, AuditScope scope) {
    this.kind = kind;
    this.workflow = workflow;
    this.job = job;
    this.jobs = job != null ? List.of(job) : scope.jobsOf(workflow).map(JobFamily::name).toList();
    String repository = scope.history().hasSeveralRepositories() ? workflow.repository() : "";
    this.id =
        (kind + " " + repository + " " + subject)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", "-")
            .replaceFirst("-$", "");
  }

  /** About a whole workflow. */
  static Proposal of(String kind, PastWorkflow workflow, AuditScope scope) {
    return new Proposal(kind, workflow, null, stem(workflow), scope);
  }

  static Proposal ofJob(String kind, PastWorkflow workflow, String job, AuditScope scope) {
    return new Proposal(kind, workflow, job, stem(workflow) + " " + job, scope);
  }

  /** About those jobs of a workflow that have something in common, such as a tool. */
  static Proposal ofPart(String kind, PastWorkflow workflow, String part, AuditScope scope) {
    return new Proposal(kind, workflow, null, stem(workflow) + " " + part, scope);
  }

  static Proposal ofRunner(String kind, PastWorkflow workflow, String runner, AuditScope scope) {
    return new Proposal(kind, workflow, null, stem(workflow) + " " + runner, scope)
        .detail("runner", scope.history().showRunner(runner));
  }

  /** What to do, as an order without a full stop, and the evidence, in sentences. */
  Proposal saying(String what, String why) {
    advice = what;
    reason = why;
    return this;
  }

  /** Names the jobs of an action that can have several. Call it after {@link #saying}. */
  Proposal naming(List<JobFamily> families) {
    about(families.stream().map(JobFamily::name));
    reason += jobs.size() > 1 ? " The jobs: " + Units.firstFew(jobs, MOST_NAMED) + "." : "";
    return this;
  }

  /** The same, for the JSON alone. */
  Proposal about(Stream<String> names) {
    jobs = names.distinct().toList();
    return this;
  }

  Proposal inSteps(Stream<String> names) {
    steps = names.distinct().toList();
    return this;
  }

  Proposal givingUp(Loss.Kind... losses) {
    intended = Set.of(losses);
    return this;
  }

  Proposal asATrade() {
    trades = true;
    return this;
  }

  Proposal worthAtLeast(double share) {
    leastWorth = share;
    return this;
  }

  /** Edits to the files, from which the replay finds what would have gone differently. */
  Proposal editing(Stream<Edit> changes) {
    changes.forEach(edits::add);
    return this;
  }

  /** What the files cannot say of how some jobs would have gone. */
  Proposal assuming(Stream<JobSeries> jobs, Assumption assumption) {
    jobs.forEach(series -> assumptions.put(series, assumption));
    return this;
  }

  /** These recorded jobs would not have been needed. */
  Proposal sparing(List<PastJob> jobs) {
    Assumption dropped = (job, end) -> job.dropped();
    return assuming(jobs.stream().map(PastJob::series), dropped.onlyFor(jobs));
  }

  Proposal restingOn(ActionBasis evidence) {
    basis = evidence;
    return this;
  }

  /** A reason, which begins with its place, to show the saving and hold the patch back. */
  Proposal doubting(Optional<String> why) {
    why.ifPresent(doubts::add);
    return this;
  }

  Change change(Workflows files) {
    return new Change(Edit.apply(edits, files), assumptions, basis == ActionBasis.RACED);
  }

  /** The change shows how the wait could fall, and says nothing of the bill. */
  Proposal forTheWaitAlone() {
    changesBill = false;
    return this;
  }

  /** The change shows how the bill could fall, and says nothing of the wait. */
  Proposal forTheBillAlone() {
    changesWait = false;
    return this;
  }

  /** The arguments, after the workflow, of the race that would measure it. */
  Proposal settledBy(List<String> arguments) {
    raceArguments = arguments;
    return this;
  }

  /** A race of its own patch would measure it, or else one of the edit that the user makes. */
  Proposal settledByItsPatch() {
    return settledBy(List.of());
  }

  /** The command that would measure it, if there is one, given that which prints its patch. */
  @Nullable String race(@Nullable String printPatch, String options) {
    if (raceArguments == null
        || (raceArguments.isEmpty() && printPatch == null && basis != ActionBasis.NEEDS_RACE)) {
      return null;
    }
    String race =
        "furlong race "
            + Words.quote(workflow.path().isEmpty() ? workflow.name() : fileName(workflow))
            + options;
    String patch = id + ".patch";
    return raceArguments.isEmpty()
        ? requireNonNullElse(printPatch, "git diff")
            + " > "
            + patch
            + " && "
            + race
            + " --patch "
            + patch
        : race + " " + Words.join(raceArguments);
  }

  /** A fact for the JSON. */
  Proposal detail(String key, Object value) {
    details.put(key, value);
    return this;
  }

  private static String stem(PastWorkflow workflow) {
    return workflow.path().isEmpty()
        ? workflow.name()
        : fileName(workflow).replaceFirst("\\.ya?ml$", "");
  }

  private static String fileName(PastWorkflow workflow) {
    return workflow.path().substring(workflow.path().lastIndexOf('/') + 1);
  }
}
