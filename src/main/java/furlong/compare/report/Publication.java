package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Figure;
import furlong.model.Hardware;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.model.Span;
import furlong.model.WarmUp;
import furlong.output.Aliases;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes results fit to publish. They are rebuilt from nothing, field by field, before they are
 * analysed, so no format and no sentence can hold what is not copied here.
 */
public final class Publication {
  private static final String COMPARISON =
      "arm baseline metric cells rounds days paired drifts ratio low high totalRatio ofTotals finding tooSmall reason moreRounds period.low period.high period.finding";
  private static final String PICK = "arm certain tiedWith";
  private static final String MEASURES =
      "queue setup checkout toolchain install test post first_step start verdict total cpu";

  /** The only keys of the public JSON. */
  static final Set<String> KEYS =
      Stream.of(
              keys("", "schema summary certainty next margin replayed caveats"),
              keys("pick.", PICK),
              keys("cells.pick.", PICK),
              keys("picks.", "repo priceOfAMinute"),
              keys("picks.fastest.", PICK),
              keys("picks.cheapest.", PICK),
              keys("comparisons.", "repo fixture scenario " + COMPARISON),
              keys("otherComparisons.", "repo fixture scenario " + COMPARISON),
              keys("overall.", "repo " + COMPARISON),
              keys("cells.", "repo fixture scenario part baseline metric mostRounds level"),
              keys("cells.arms.", "arm attempts passed median p95 mean min max peakMemoryBytes"),
              keys("cells.arms.figure.", "unit moreIsBetter median mean min max"),
              keys("cells.arms.failures.", "failure cancelled timed_out error"),
              keys("cells.arms.times.", MEASURES),
              keys("cells.arms.cost.", "currency each total doubt"),
              keys("cells.steps.", "arm step armSeconds baselineSeconds difference"),
              keys("arms.", "repo arm attempts passed cells seconds cost currency unbeaten"),
              keys("arms.phases.", MEASURES),
              keys("gate.", "compared open"),
              keys("gate.unjudged.", "arm reason cell.repo cell.fixture cell.scenario"),
              keys(
                  "gate.breaches.",
                  "arm baseline atLeast failure cell.repo cell.fixture cell.scenario"),
              keys("method.", "batches attempts recorded firstDay lastDay"),
              keys(
                  "method.machines.",
                  "arm attempts machine.cores machine.memoryBytes machine.reused"),
              keys("method.prices.", "arm currency perMinute asOf"))
          .flatMap(keys -> keys)
          .collect(Collectors.toUnmodifiableSet());

  /** Scenarios and clocks that Furlong itself names. */
  private static final List<String> OUR_WORDS =
      List.of(
          "workflow",
          "command",
          "cold",
          "warm",
          "local",
          Measurement.GITHUB_CLOCK,
          Measurement.OWN_CLOCK);

  private final Aliases aliases;
  private final Aliases repositories = new Aliases(Set.of());

  /** The bundled suite's names are kept; all others become neutral. */
  public Publication(Set<String> bundledNames) {
    Set<String> known = new HashSet<>(bundledNames);
    known.addAll(OUR_WORDS);
    Currency.getAvailableCurrencies().forEach(currency -> known.add(currency.getCurrencyCode()));
    aliases = new Aliases(known);
  }

  /** The name that an arm has in the published results. */
  public String arm(String name) {
    return aliases.of("arm", name);
  }

  public Results of(Results batch) {
    List<Measurement> runs = batch.runs().stream().map(run -> measurement(run, batch)).toList();
    Design design = batch.design();
    return new Results(
        batch.date(),
        "",
        new Results.Source(
            "",
            "",
            repositories.of("repository", batch.source().repo()),
            repositories.of("commit", batch.source().baseCommit())),
        design == null
            ? null
            : new Design(
                design.sequential(),
                design.repeats(),
                arm(design.baseline()),
                design.metric(),
                design.margin(),
                0),
        batch.notes().stream()
            .map(
                note ->
                    note.equals(Results.STOPPED)
                        ? note
                        : "The batch has notes of its own, which may limit these findings and are left out of a public report.")
            .distinct()
            .toList(),
        runs,
        batch.warmUps().stream()
            .map(
                each ->
                    new WarmUp(
                        arm(each.arm()),
                        aliases.of("fixture", each.fixture()),
                        aliases.of("scenario", each.scenario()),
                        each.passed(),
                        each.time()))
            .toList(),
        race(batch.race()));
  }

  /** The controls come along, since they decide which jobs give a finding. */
  private RaceFacts race(RaceFacts race) {
    return RaceFacts.NONE
        .withControls(
            race.controls().stream()
                .map(
                    control ->
                        control
                            .withJob(aliases.of("scenario", control.job()))
                            .withLabels(List.of()))
                .toList())
        .withKept(
            race.kept().stream()
                .map(job -> new RaceFacts.Kept(arm(job.arm()), aliases.of("scenario", job.job())))
                .toList());
  }

  private Measurement measurement(Measurement run, Results batch) {
    MeasurementBuilder copy =
        Measurement.builder(
                arm(run.arm()),
                aliases.of("fixture", run.fixture()),
                aliases.of("scenario", run.scenario()),
                run.repeat())
            .outcome(run.outcome())
            .vcpus(run.vcpus())
            .clock(aliases.of("clock", Analysis.clockOf(run, batch)))
            .startedAt(run.startedAt())
            .steps(
                run.steps().stream()
                    .map(step -> new Span(aliases.of("step", step.name()), step.time()))
                    .toList());
    String host = Analysis.hostOf(run, batch);
    copy.host(host == null ? null : aliases.of("host", host));
    run.times().forEach(copy::addTimes);
    run.quantities().forEach(copy::addQuantities);
    for (Figure figure : run.figures()) {
      copy.addFigures(
          new Figure(
              aliases.of("figure", figure.name()),
              figure.value(),
              figure.unit().equals(Figure.NANOSECONDS) ? Figure.NANOSECONDS : "",
              figure.moreIsBetter()));
    }
    Cost cost = run.cost();
    if (cost != null) {
      copy.cost(
          new Cost(
              cost.amount(),
              aliases.of("currency", cost.currency()),
              cost.billed(),
              cost.perMinute(),
              cost.asOf(),
              null,
              null,
              null));
    }
    Hardware machine = run.hardware();
    if (machine != null) {
      copy.hardware(
          new Hardware(null, machine.cores(), machine.memoryBytes(), null, machine.reused()));
    }
    return copy.build();
  }

  private static Stream<String> keys(String prefix, String names) {
    return Pattern.compile(" ").splitAsStream(names).map(name -> prefix + name);
  }
}
