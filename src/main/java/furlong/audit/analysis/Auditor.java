package furlong.audit.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Costs;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.ReplayedJob;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Wait;
import furlong.history.analysis.WhatIf;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sizes what each {@link ActionFinder} proposes, and keeps what is worth doing. */
public final class Auditor {
  /**
   * An action must save this share of the runner time or of the wait, or half of it of the bill.
   */
  private static final double LEAST_SHARE = 0.01;

  private static final double LEAST_MONEY = 0.25;
  private static final double LEAST_SECONDS = 1800;

  /** This much a month is worth a small edit, however large the bill. */
  private static final double ALWAYS_WORTH = 25;

  private static final int MOST_EVIDENCE = 3;

  private static final Comparator<Sized> BEST_FIRST =
      Comparator.comparing((Sized each) -> each.proposal().basis == ActionBasis.NEEDS_RACE)
          .thenComparing(each -> each.saving().month().negate())
          .thenComparing(each -> -each.saving().waitSeconds())
          .thenComparing(each -> -each.saving().runnerSeconds());

  private final AuditScope scope;

  private final Map<JobSeries, Costs> today = new HashMap<>();

  private final Costs all;
  private final BigDecimal due;
  private final double monthWait;

  private record Sized(Proposal proposal, Saving saving) {}

  private Auditor(AuditScope scope) {
    this.scope = scope;
    scope
        .history()
        .series()
        .forEach(series -> today.put(series, Costs.of(series.jobs().stream(), WhatIf.NOTHING)));
    this.all = sum(scope.history().series(), today);
    this.due = scope.billing().due(all.month());
    this.monthWait = scope.waits().today().map(Wait::monthSeconds).orElse(0.0);
  }

  /** Audits a history. The test tells whether the checkout can take all of an action's edits. */
  public static Audit audit(AuditScope scope, Predicate<List<Fix>> canPatch) {
    return new Auditor(scope).audit(canPatch);
  }

  private Audit audit(Predicate<List<Fix>> canPatch) {
    List<Sized> worthwhile =
        ActionFinder.ALL.stream()
            .flatMap(finder -> finder.find(scope))
            .map(proposal -> new Sized(proposal, saving(proposal, End.MIDDLE)))
            .filter(each -> isWorthIt(each.saving()))
            .toList();
    List<Proposal> firm =
        worthwhile.stream()
            .map(Sized::proposal)
            .filter(each -> each.basis != ActionBasis.NEEDS_RACE)
            .toList();
    Map<JobSeries, WhatIf> changes = new HashMap<>();
    for (Proposal proposal : firm) {
      WhatIf change = proposal.change(End.MIDDLE);
      proposal.jobs.stream()
          .map(PastJob::series)
          .distinct()
          .forEach(series -> changes.merge(series, change, WhatIf::and));
    }
    WhatIf together = job -> changes.getOrDefault(job.past().series(), WhatIf.NOTHING).apply(job);
    Map<JobSeries, Costs> after = new HashMap<>(today);
    changes.forEach(
        (series, change) -> after.put(series, Costs.of(series.jobs().stream(), change)));
    Comparator<Spend> largestFirst =
        Comparator.comparing((Spend spend) -> due.signum() > 0 ? spend.cost() : BigDecimal.ZERO)
            .thenComparing(Spend::seconds)
            .reversed();
    List<Audit.Part> spending =
        scope.families().stream()
            .map(
                job ->
                    new Audit.Part(
                        job,
                        sum(job.series().stream(), today).month(),
                        sum(job.series().stream(), after).month()))
            .sorted(Comparator.comparing(Audit.Part::today, largestFirst))
            .toList();
    Costs saved = all.minus(sum(scope.history().series(), after));
    Wait waitAfter =
        scope.waits().after(together, firm.stream().flatMap(Proposal::runs)).orElse(null);
    Set<String> ids = new HashSet<>();
    return new Audit(
        scope.history(),
        all,
        due,
        worthwhile.stream().sorted(BEST_FIRST).map(each -> action(each, ids, canPatch)).toList(),
        saving(saved, waitAfter == null ? 0 : monthWait - waitAfter.monthSeconds()),
        scope.waits(),
        waitAfter,
        spending,
        byRunner(largestFirst),
        scope.history().runs().filter(run -> run.event() == null).count());
  }

  private List<Map.Entry<String, Spend>> byRunner(Comparator<Spend> order) {
    Map<String, Spend> spends = new TreeMap<>();
    today.forEach(
        (series, costs) ->
            spends.merge(series.current().tariff().runner(), costs.month(), Spend::plus));
    return spends.entrySet().stream().sorted(Map.Entry.comparingByValue(order)).toList();
  }

  private static Costs sum(Stream<JobSeries> jobs, Map<JobSeries, Costs> costs) {
    return jobs.map(series -> requireNonNull(costs.get(series))).reduce(Costs.NONE, Costs::plus);
  }

  private Saving saving(Proposal proposal, End end) {
    Costs saved =
        proposal.waitAlone
            ? Costs.NONE
            : Costs.of(proposal.jobs.stream(), WhatIf.NOTHING)
                .minus(Costs.of(proposal.jobs.stream(), proposal.effect(end)));
    return saving(saved, scope.waits().monthSecondsSaved(proposal.change(end), proposal.runs()));
  }

  private Saving saving(Costs saved, double waitSeconds) {
    return new Saving(
        saved.history().cost(),
        due.subtract(scope.billing().due(all.month().minus(saved.month()))),
        saved.month().listValue(),
        saved.month().seconds(),
        waitSeconds);
  }

  private boolean isWorthIt(Saving saving) {
    return saving.month().doubleValue()
            >= Math.min(ALWAYS_WORTH, Math.max(LEAST_MONEY, LEAST_SHARE / 2 * due.doubleValue()))
        || saving.runnerSeconds() >= Math.max(LEAST_SECONDS, LEAST_SHARE * all.month().seconds())
        || saving.waitSeconds() >= Math.max(LEAST_SECONDS, LEAST_SHARE * monthWait);
  }

  private AuditAction action(Sized sized, Set<String> ids, Predicate<List<Fix>> canPatch) {
    Proposal proposal = sized.proposal();
    String id = proposal.id;
    for (int n = 2; !ids.add(id); n++) {
      id = proposal.id + "-" + n;
    }
    boolean raced = proposal.basis == ActionBasis.RACED;
    boolean patch = !proposal.fixes.isEmpty() && canPatch.test(proposal.fixes);
    String printPatch = patch ? scope.command() + " --patch " + id : null;
    return new AuditAction(
        id,
        proposal.kind,
        scope.alias().apply("repository", proposal.workflow.repository()),
        scope.alias().apply("workflow", proposal.workflow.name()),
        proposal.job == null ? null : scope.alias().apply("job", proposal.job),
        proposal.basis,
        proposal.advice,
        proposal.reason,
        sized.saving(),
        raced ? saving(proposal, End.HIGH) : sized.saving(),
        raced ? saving(proposal, End.LOW) : sized.saving(),
        evidence(proposal),
        patch ? List.copyOf(proposal.fixes) : List.of(),
        printPatch,
        proposal.race(printPatch),
        proposal.details);
  }

  /** The runs in which a job loses the most time; of equals, the newest. */
  private static List<String> evidence(Proposal proposal) {
    record Loss(PastRun run, double seconds) {}
    Comparator<Loss> largestFirst =
        Comparator.comparingDouble(Loss::seconds)
            .thenComparingLong(loss -> loss.run().id())
            .reversed();
    WhatIf change = proposal.effect(End.MIDDLE);
    List<Loss> largest = List.of();
    for (PastJob job : proposal.jobs) {
      ReplayedJob then = change.apply(ReplayedJob.asItRan(job));
      Loss loss =
          new Loss(
              job.run(), job.queueSeconds() + job.seconds() - then.queueSeconds() - then.seconds());
      if (largest.size() < MOST_EVIDENCE
          || largestFirst.compare(loss, largest.get(MOST_EVIDENCE - 1)) < 0) {
        Set<PastRun> seen = new HashSet<>();
        largest =
            Stream.concat(largest.stream(), Stream.of(loss))
                .sorted(largestFirst)
                .filter(each -> seen.add(each.run()))
                .limit(MOST_EVIDENCE)
                .toList();
      }
    }
    return largest.stream().map(loss -> loss.run().url()).filter(url -> !url.isEmpty()).toList();
  }
}
