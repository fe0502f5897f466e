package furlong.audit.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Costs;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.SampleError;
import furlong.history.analysis.Spend;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.replay.Loss;
import furlong.replay.Prediction;
import furlong.replay.Replayed;
import furlong.replay.Wait;
import furlong.workflow.Edit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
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

  /**
   * Beyond this share of time without a price, money cannot rank the actions, and runner time does.
   */
  private static final double MOST_UNPRICED = 0.05;

  /** What is only an upper bound, or gives something up, counts for this much of its saving. */
  private static final double UNCERTAIN = 0.5;

  private static final int MOST_TOO_SMALL = 20;

  private final AuditScope scope;

  private final Map<JobSeries, Costs> today = new HashMap<>();

  private final Costs all;
  private final BigDecimal due;
  private final double monthWait;
  private final List<AuditAction> actions = new ArrayList<>();
  private final List<AuditAction> tooSmall = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();

  /** The actions that are certain, each taken alone. */
  private final List<Certain> certain = new ArrayList<>();

  private record Certain(AuditAction action, Proposal proposal, Kind kind) {}

  private Auditor(AuditScope scope) {
    this.scope = scope;
    scope.history().series().forEach(series -> today.put(series, Costs.of(series.jobs().stream())));
    this.all = sum(scope.history().series());
    this.due = scope.billing().due(all.month());
    this.monthWait = scope.waits().today().map(Wait::monthSeconds).orElse(0.0);
  }

  /** The actions with these ids are left out, as if they had not been found. */
  public static Audit audit(AuditScope scope, Predicate<String> ignored) {
    return new Auditor(scope).audit(ignored);
  }

  private Audit audit(Predicate<String> ignored) {
    List<String> checked = new ArrayList<>();
    Map<String, String> notChecked = new LinkedHashMap<>();
    for (Kind kind : Kind.ALL) {
      Optional<String> lack = kind.whyNotChecked(scope);
      lack.ifPresent(why -> notChecked.put(kind.name(), why));
      if (lack.isEmpty()) {
        checked.add(kind.name());
        kind.finder().find(scope).toList().forEach(proposal -> consider(proposal, kind, ignored));
      }
    }
    Replayed total = total();
    Comparator<Spend> largestFirst =
        Comparator.comparing((Spend spend) -> due.signum() > 0 ? spend.cost() : BigDecimal.ZERO)
            .thenComparing(Spend::seconds)
            .reversed();
    return new Audit(
        scope.history(),
        all,
        due,
        Ranking.of(actions),
        tooSmall.stream()
            .sorted(Comparator.comparingDouble(action -> -action.worth()))
            .limit(MOST_TOO_SMALL)
            .toList(),
        checked,
        notChecked,
        RedShare.of(scope.history().runs().filter(scope::isOnDefaultBranch).toList()).orElse(null),
        saving(total, true, true),
        scope.waits(),
        total.waitAfter(),
        scope.history().families().stream()
            .map(job -> part(job, total))
            .sorted(Comparator.comparing(Audit.Part::today, largestFirst))
            .toList(),
        byRunner(largestFirst),
        scope.history().runs().filter(run -> run.event() == null).count());
  }

  private void consider(Proposal proposal, Kind kind, Predicate<String> ignored) {
    String id = proposal.id;
    for (int n = 2; !ids.add(id); n++) {
      id = proposal.id + "-" + n;
    }
    if (ignored.test(id) || proposal.edits.stream().anyMatch(scope::isTaken)) {
      return;
    }
    AuditAction action =
        action(id, proposal, kind, scope.replay().of(proposal.change(scope.history().files())));
    Saving saving = action.saving();
    if ((action.worth() <= 0 && saving.runnerSeconds() <= 0)
        || (proposal.trades && billShare(saving) + waitShare(saving) <= 0)) {
      return;
    }
    if (!isWorthIt(saving) && proposal.leastWorth == 0) {
      tooSmall.add(action);
      return;
    }
    actions.add(action);
    scope.taken().addAll(proposal.edits);
    if (action.isCertain()) {
      certain.add(new Certain(action, proposal, kind));
    }
  }

  /**
   * Replays the certain actions together, so that no minute is saved twice. Two of them may each
   * remove one of two runs that test the same commit. The later one is then given that loss.
   */
  private Replayed total() {
    Prediction total = together(certain);
    if (total.losses().isEmpty()) {
      return total.middle();
    }
    List<Certain> safe = new ArrayList<>();
    for (Certain next : certain) {
      safe.add(next);
      List<Loss> losses = together(safe).losses();
      if (!losses.isEmpty()) {
        safe.remove(safe.size() - 1);
        AuditAction losing =
            action(
                next.action.id(),
                next.proposal,
                next.kind,
                together(List.of(next)).withLosses(losses));
        actions.set(
            actions.indexOf(next.action),
            losing.withReason(
                losing.reason()
                    + " It loses nothing alone, but does beside the actions in the total."));
      }
    }
    return together(safe).middle();
  }

  private Prediction together(List<Certain> chosen) {
    List<Edit> edits = new ArrayList<>();
    Map<JobSeries, Assumption> assumptions = new HashMap<>();
    for (Certain each : chosen) {
      edits.addAll(each.proposal.edits);
      each.proposal.assumptions.forEach(
          (series, assumption) -> assumptions.merge(series, assumption, Assumption::and));
    }
    return scope
        .replay()
        .middleOf(new Change(Edit.apply(edits, scope.history().files()), assumptions, false));
  }

  private double billShare(Saving saving) {
    Spend month = all.month();
    return due.signum() > 0 && month.unpricedSeconds() <= MOST_UNPRICED * month.seconds()
        ? saving.month().doubleValue() / due.doubleValue()
        : saving.runnerSeconds() / Math.max(1, month.seconds());
  }

  private double waitShare(Saving saving) {
    return saving.waitSeconds() / Math.max(1, monthWait);
  }

  private Audit.Part part(JobFamily job, Replayed total) {
    Costs now = sum(job.series().stream());
    return new Audit.Part(
        job,
        now.month(),
        job.series().stream().map(total::saved).reduce(now, Costs::minus).month());
  }

  private Saving saving(Replayed replayed, boolean ofBill, boolean ofWait) {
    Costs saved = ofBill ? replayed.saved() : Costs.NONE;
    Wait wait = ofWait ? replayed.waitAfter() : null;
    BigDecimal offBill = due.subtract(scope.billing().due(all.month().minus(saved.month())));
    return new Saving(
        saved.history().cost(),
        offBill,
        saved.month().listValue(),
        saved.month().seconds(),
        wait == null ? 0 : monthWait - wait.monthSeconds(),
        scope.history().sample().isPartial()
            ? Saving.Margins.of(
                saved.month(),
                offBill,
                wait == null
                    ? SampleError.NONE
                    : scope.waits().today().orElseThrow().monthError().minus(wait.monthError()))
            : null);
  }

  private AuditAction action(String id, Proposal proposal, Kind kind, Prediction prediction) {
    String heldBack =
        proposal.workflow.isInferred() ? null : whyNoPatch(proposal, prediction).orElse(null);
    boolean patch =
        !proposal.workflow.isInferred() && heldBack == null && !proposal.edits.isEmpty();
    String printPatch = patch ? scope.command() + " --patch " + id : null;
    Function<End, Saving> saving =
        end -> saving(prediction.at(end), proposal.changesBill, proposal.changesWait);
    Saving middle = saving.apply(End.MIDDLE);
    // What an action adds comes off its worth, but a team may still choose to pay that.
    double worth =
        Math.max(
            billShare(middle) + waitShare(middle),
            Math.max(billShare(middle), waitShare(middle)) / 4);
    boolean counted = proposal.basis != ActionBasis.NEEDS_RACE && prediction.losses().isEmpty();
    return new AuditAction(
        id,
        proposal.kind,
        proposal.workflow.repository(),
        proposal.workflow.name(),
        proposal.job,
        proposal.jobs,
        proposal.steps,
        proposal.basis,
        proposal.advice,
        proposal.reason,
        middle,
        saving.apply(End.HIGH).least(),
        saving.apply(End.LOW).most(),
        prediction.middle().evidence(),
        prediction.losses(),
        Stream.of(List.of(kind.risk()), prediction.unknown(), prediction.estimates())
            .flatMap(List::stream)
            .toList(),
        Math.max(proposal.leastWorth, counted ? worth : UNCERTAIN * worth),
        heldBack,
        patch ? List.copyOf(proposal.edits) : List.of(),
        printPatch,
        proposal.race(printPatch, scope.raceOptions()),
        proposal.details);
  }

  private Optional<String> whyNoPatch(Proposal proposal, Prediction prediction) {
    return Stream.concat(
            prediction.losses().stream()
                .filter(
                    loss ->
                        !proposal.intended.contains(loss.kind())
                            || !loss.requiredChecks().isEmpty())
                .map(loss -> loss.causes().get(0)),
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
