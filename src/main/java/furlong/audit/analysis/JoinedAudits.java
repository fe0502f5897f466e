package furlong.audit.analysis;

import furlong.history.analysis.Billing;
import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.Spend;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes one audit, with one ranked list of actions, from those of an organisation's repositories.
 * Each is audited alone, since each has workflow files of its own.
 */
public final class JoinedAudits {
  private static final int MOST_TOO_SMALL = 20;

  private JoinedAudits() {}

  /**
   * The histories as parts of one report. A plan's free minutes are shared out by what each
   * repository spends on standard runners.
   */
  public static List<History> asParts(List<History> histories) {
    double[] standard =
        histories.stream()
            .mapToDouble(history -> Costs.of(history.jobs()).month().standard().doubleValue())
            .toArray();
    double all = Math.max(Double.MIN_NORMAL, Arrays.stream(standard).sum());
    return IntStream.range(0, histories.size())
        .mapToObj(
            i -> {
              Billing billing = histories.get(i).billing();
              return histories
                  .get(i)
                  .withAmongOthers(true)
                  .withBilling(
                      billing.withFreeMinutes(
                          Math.round(billing.freeMinutes() * standard[i] / all)));
            })
        .toList();
  }

  /**
   * Joins the audits of the parts.
   *
   * @param whole has the history of them all
   */
  public static Audit of(List<Audit> audits, AuditScope whole) {
    Costs costs = audits.stream().map(Audit::costs).reduce(Costs.NONE, Costs::plus);
    BigDecimal due = whole.billing().due(costs.month());
    ToDoubleFunction<Spend> size =
        spend ->
            due.signum() > 0 && !costs.month().isMuchUnpriced()
                ? spend.cost().doubleValue()
                : spend.seconds();
    Comparator<Spend> largestFirst =
        Comparator.comparingDouble(size).thenComparing(Spend::seconds).reversed();
    // An action's worth is a share of its own repository, and becomes one of the whole.
    Function<Function<Audit, List<AuditAction>>, Stream<AuditAction>> weighed =
        list ->
            audits.stream()
                .flatMap(
                    audit ->
                        list.apply(audit).stream()
                            .map(
                                action ->
                                    action.withWorth(
                                        action.worth()
                                            * size.applyAsDouble(audit.costs().month())
                                            / Math.max(
                                                Double.MIN_NORMAL,
                                                size.applyAsDouble(costs.month())))));
    List<String> checked =
        Kind.ALL.stream()
            .map(Kind::name)
            .filter(kind -> audits.stream().anyMatch(audit -> audit.checked().contains(kind)))
            .toList();
    Map<String, String> notChecked = new LinkedHashMap<>();
    audits.forEach(audit -> audit.notChecked().forEach(notChecked::putIfAbsent));
    checked.forEach(notChecked::remove);
    Map<String, Spend> runners = new TreeMap<>();
    audits.forEach(
        audit ->
            audit
                .runners()
                .forEach(runner -> runners.merge(runner.getKey(), runner.getValue(), Spend::plus)));
    return new Audit(
        whole.history(),
        costs,
        due,
        Ranking.of(weighed.apply(Audit::actions).toList()),
        weighed
            .apply(Audit::tooSmall)
            .sorted(Comparator.comparingDouble(action -> -action.worth()))
            .limit(MOST_TOO_SMALL)
            .toList(),
        checked,
        notChecked,
        RedShare.of(whole.history().runs().filter(whole::isOnDefaultBranch).toList()).orElse(null),
        audits.stream().map(Audit::total).reduce(Saving::plus).orElseThrow(),
        whole.waits(),
        null,
        audits.stream()
            .flatMap(audit -> audit.spending().stream())
            .sorted(Comparator.comparing(Audit.Part::today, largestFirst))
            .toList(),
        runners.entrySet().stream().sorted(Map.Entry.comparingByValue(largestFirst)).toList(),
        audits.stream().mapToLong(Audit::runsWithoutEvent).sum());
  }
}
