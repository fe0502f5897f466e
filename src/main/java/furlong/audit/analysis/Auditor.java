package furlong.audit.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.Costs;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.Spend;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.replay.Prediction;
import furlong.replay.Replayed;
import furlong.replay.Wait;
import furlong.workflow.Edit;
import furlong.workflow.Workflows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Has the replay price and vet what each {@link ActionFinder} proposes, and keeps what is worth
 * doing.
 */
public final class Auditor {
  /**
   * An action must save this share of the runner time or of the wait, or half of it of the bill.
   */
  private static final double LEAST_SHARE = 0.01;

  private static final double LEAST_MONEY = 0.25;
  private static final double LEAST_SECONDS = 1800;

  /** This much a month is worth a small edit, however large the bill. */
  private static final double ALWAYS_WORTH = 25;

  private static final Comparator<AuditAction> BEST_FIRST =
      Comparator.comparing((AuditAction each) -> each.basis() == ActionBasis.NEEDS_RACE)
          .thenComparing(each -> !each.losses().isEmpty())
          .thenComparing(each -> each.saving().month().negate())
          .thenComparing(each -> -each.saving().waitSeconds())
          .thenComparing(each -> -each.saving().runnerSeconds());

  private final AuditScope scope;

  private final Map<JobSeries, Costs> today = new HashMap<>();

  private final Costs all;
  private final BigDecimal due;
  private final double monthWait;

  private Auditor(AuditScope scope) {
    this.scope = scope;
    scope.history().series().forEach(series -> today.put(series, Costs.of(series.jobs().stream())));
    this.all = sum(scope.history().series());
    this.due = scope.billing().due(all.month());
    this.monthWait = scope.waits().today().map(Wait::monthSeconds).orElse(0.0);
  }

  public static Audit audit(AuditScope scope) {
    return new Auditor(scope).audit();
  }

  private Audit audit() {
    Workflows files = scope.history().files();
    List<AuditAction> actions = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    Map<JobSeries, Assumption> assumptions = new HashMap<>();
    for (ActionFinder finder : ActionFinder.ALL) {
      for (Proposal proposal : finder.find(scope).toList()) {
        Prediction prediction = scope.replay().of(proposal.change(files));
        if (proposal.edits.stream().anyMatch(scope::isTaken)
            || !isWorthIt(saving(prediction.middle(), proposal.waitAlone))) {
          continue;
        }
        AuditAction action = action(proposal, prediction, actions);
        actions.add(action);
        scope.taken().addAll(proposal.edits);
        if (action.isCertain()) {
          edits.addAll(proposal.edits);
          proposal.assumptions.forEach(
              (series, assumption) -> assumptions.merge(series, assumption, Assumption::and));
        }
      }
    }
    // All the certain actions are replayed together, so that no minute is saved twice.
    Replayed total =
        scope.replay().of(new Change(Edit.apply(edits, files), assumptions, false)).middle();
    Comparator<Spend> largestFirst =
        Comparator.comparing((Spend spend) -> due.signum() > 0 ? spend.cost() : BigDecimal.ZERO)
            .thenComparing(Spend::seconds)
            .reversed();
    return new Audit(
        scope.history(),
        all,
        due,
        actions.stream().sorted(BEST_FIRST).toList(),
        saving(total, false),
        scope.waits(),
        total.waitAfter(),
        scope.history().families().stream()
            .map(job -> part(job, total))
            .sorted(Comparator.comparing(Audit.Part::today, largestFirst))
            .toList(),
        byRunner(largestFirst),
        scope.history().runs().filter(run -> run.event() == null).count());
  }

  private Audit.Part part(JobFamily job, Replayed total) {
    Costs now = sum(job.series().stream());
    return new Audit.Part(
        job,
        now.month(),
        job.series().stream().map(total::saved).reduce(now, Costs::minus).month());
  }

  private Saving saving(Replayed replayed, boolean waitAlone) {
    Costs saved = waitAlone ? Costs.NONE : replayed.saved();
    Wait wait = replayed.waitAfter();
    return new Saving(
        saved.history().cost(),
        due.subtract(scope.billing().due(all.month().minus(saved.month()))),
        saved.month().listValue(),
        saved.month().seconds(),
        wait == null ? 0 : monthWait - wait.monthSeconds());
  }

  private AuditAction action(Proposal proposal, Prediction prediction, List<AuditAction> earlier) {
    Set<String> ids = earlier.stream().map(AuditAction::id).collect(toSet());
    String id = proposal.id;
    for (int n = 2; ids.contains(id); n++) {
      id = proposal.id + "-" + n;
    }
    String heldBack =
        proposal.workflow.isInferred() ? null : whyNoPatch(proposal, prediction).orElse(null);
    boolean patch =
        !proposal.workflow.isInferred() && heldBack == null && !proposal.edits.isEmpty();
    String printPatch = patch ? scope.command() + " --patch " + id : null;
    return new AuditAction(
        id,
        proposal.kind,
        proposal.workflow.repository(),
        proposal.workflow.name(),
        proposal.job,
        proposal.basis,
        proposal.advice,
        proposal.reason,
        saving(prediction.middle(), proposal.waitAlone),
        saving(prediction.high(), proposal.waitAlone),
        saving(prediction.low(), proposal.waitAlone),
        prediction.middle().evidence(),
        prediction.losses(),
        heldBack,
        patch ? List.copyOf(proposal.edits) : List.of(),
        printPatch,
        proposal.race(printPatch),
        proposal.details);
  }

  private Optional<String> whyNoPatch(Proposal proposal, Prediction prediction) {
    return Stream.concat(
            prediction.losses().stream().map(loss -> loss.causes().get(0)),
            proposal.doubts.stream())
        .findFirst()
        .or(
            () ->
                Edit.applyToTexts(proposal.edits, scope.history().files()).isPresent()
                    ? Optional.empty()
                    : Optional.of(
                        proposal.edits.get(0).path()
                            + " cannot take the edit without other changes, as behind a YAML anchor"));
  }

  private List<Map.Entry<String, Spend>> byRunner(Comparator<Spend> order) {
    Map<String, Spend> spends = new TreeMap<>();
    today.forEach(
        (series, costs) -> spends.merge(series.today().runner(), costs.month(), Spend::plus));
    return spends.entrySet().stream().sorted(Map.Entry.comparingByValue(order)).toList();
  }

  private Costs sum(Stream<JobSeries> jobs) {
    return jobs.map(series -> requireNonNull(today.get(series))).reduce(Costs.NONE, Costs::plus);
  }

  private boolean isWorthIt(Saving saving) {
    return saving.month().doubleValue()
            >= Math.min(ALWAYS_WORTH, Math.max(LEAST_MONEY, LEAST_SHARE / 2 * due.doubleValue()))
        || saving.runnerSeconds() >= Math.max(LEAST_SECONDS, LEAST_SHARE * all.month().seconds())
        || saving.waitSeconds() >= Math.max(LEAST_SECONDS, LEAST_SHARE * monthWait);
  }
}
