package furlong.audit.analysis;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.WhatIf;
import furlong.support.process.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An action as its finder describes it, before anything is priced. */
final class Proposal {
  private static final int MOST_NAMED = 6;

  final String kind;
  final PastWorkflow workflow;
  final @Nullable String job;
  final String id;
  final List<Fix> fixes = new ArrayList<>();
  final Map<String, Object> details = new LinkedHashMap<>();
  ActionBasis basis = ActionBasis.REPLAYED;
  String advice = "";
  String reason = "";
  List<PastJob> jobs = List.of();
  boolean waitAlone;
  private @Nullable List<String> raceArguments;
  private Function<RaceVerdict.End, WhatIf> effect = end -> WhatIf.NOTHING;

  /** The id is made of names alone, so that it stays the same as the history grows. */
  private Proposal(
      String kind, PastWorkflow workflow, @Nullable String job, String subject, AuditScope scope) {
    this.kind = kind;
    this.workflow = workflow;
    this.job = job;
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

  static Proposal ofRunner(String kind, PastWorkflow workflow, String runner, AuditScope scope) {
    return new Proposal(kind, workflow, null, stem(workflow) + " " + runner, scope)
        .detail("runner", scope.alias().apply("runner", runner));
  }

  /** What to do, as an order without a full stop, and the evidence, in sentences. */
  Proposal saying(String what, String why) {
    advice = what;
    reason = why;
    return this;
  }

  /** Names the jobs of an action that can have several. Call it after {@link #saying}. */
  Proposal naming(List<JobFamily> families, AuditScope scope) {
    List<String> names =
        families.stream().map(each -> scope.alias().apply("job", each.name())).toList();
    if (names.size() > 1) {
      int more = names.size() - MOST_NAMED;
      reason +=
          " The jobs: "
              + String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())))
              + (more > 0 ? " and " + more + " more." : ".");
    }
    return detail("jobs", names);
  }

  /** How these jobs would have gone. No other job is shown to the change. */
  Proposal replaying(List<PastJob> changed, WhatIf change) {
    return changing(changed, ActionBasis.REPLAYED, end -> change);
  }

  /** The same, at each end of a race's interval. */
  Proposal raced(List<PastJob> changed, Function<RaceVerdict.End, WhatIf> change) {
    return changing(changed, ActionBasis.RACED, change);
  }

  /** The most that these jobs could gain. */
  Proposal atBest(List<PastJob> changed, WhatIf change) {
    return changing(changed, ActionBasis.NEEDS_RACE, end -> change);
  }

  /** The change shows how the wait could fall, and says nothing of the bill. */
  Proposal forTheWaitAlone() {
    waitAlone = true;
    return this;
  }

  /** The arguments, after the workflow, of the race that would measure it. */
  Proposal settledBy(List<String> arguments) {
    raceArguments = arguments;
    return this;
  }

  /** A race of its own patch would measure it. */
  Proposal settledByItsPatch() {
    return settledBy(List.of());
  }

  /** The command that would measure it, if there is one, given that which prints its patch. */
  @Nullable String race(@Nullable String printPatch) {
    if (raceArguments == null || (raceArguments.isEmpty() && printPatch == null)) {
      return null;
    }
    String race =
        "furlong race "
            + Words.quote(workflow.path().isEmpty() ? workflow.name() : fileName(workflow));
    String patch = id + ".patch";
    return raceArguments.isEmpty()
        ? printPatch + " > " + patch + " && " + race + " --patch " + patch
        : race + " " + Words.join(raceArguments);
  }

  Proposal fixedBy(Stream<? extends Fix> edits) {
    edits.forEach(fixes::add);
    return this;
  }

  /** A fact for the JSON. */
  Proposal detail(String key, Object value) {
    details.put(key, value);
    return this;
  }

  /** The change, for its own jobs alone. */
  WhatIf effect(RaceVerdict.End end) {
    return effect.apply(end);
  }

  /** The change, for any job. Most take in whole series, which are quicker to look up than jobs. */
  WhatIf change(RaceVerdict.End end) {
    Map<JobSeries, Long> counts = jobs.stream().collect(groupingBy(PastJob::series, counting()));
    Set<PastJob> some = Collections.newSetFromMap(new IdentityHashMap<>());
    jobs.stream().filter(job -> !isWhole(job.series(), counts)).forEach(some::add);
    WhatIf change = effect(end);
    return job -> {
      JobSeries series = job.past().series();
      boolean changed =
          counts.containsKey(series) && (isWhole(series, counts) || some.contains(job.past()));
      return changed ? change.apply(job) : job;
    };
  }

  private static boolean isWhole(JobSeries series, Map<JobSeries, Long> counts) {
    return counts.getOrDefault(series, 0L) == series.jobs().size();
  }

  Stream<PastRun> runs() {
    return jobs.stream().map(PastJob::run);
  }

  private Proposal changing(
      List<PastJob> changed, ActionBasis on, Function<RaceVerdict.End, WhatIf> change) {
    jobs = changed;
    basis = on;
    effect = change;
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
