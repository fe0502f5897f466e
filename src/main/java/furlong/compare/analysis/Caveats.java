package furlong.compare.analysis;

import furlong.model.Figure;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.model.WarmUp;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a reader must know before acting on the findings. */
final class Caveats {
  /** Rounds are pointed out if their warm-up took this many times as long, and this much longer. */
  private static final double CACHED_FACTOR = 3;

  private static final double CACHED_SECONDS = 0.1;

  private Caveats() {}

  static List<String> of(List<Results> batches, List<JudgedCell> cells, Setting setting) {
    Set<String> caveats = new LinkedHashSet<>();
    batches.forEach(batch -> caveats.addAll(batch.notes()));
    cells.forEach(cell -> caveats.addAll(ofCell(cell, batches)));
    batches.forEach(batch -> caveats.addAll(ofWarmUps(batch, cells)));
    caveats.addAll(lookalikes(cells.stream().map(cell -> cell.name().repo())));
    caveats.addAll(lookalikes(cells.stream().map(cell -> cell.name().fixture())));
    caveats.addAll(lookalikes(cells.stream().map(cell -> cell.name().scenario())));
    caveats.addAll(
        lookalikes(
            cells.stream()
                .flatMap(cell -> cell.measurements().arms().stream())
                .map(ArmMeasurements::name)));
    List<String> reused =
        cells.stream()
            .filter(
                cell -> NoiseModel.of(cell.measurements().arms()) == NoiseModel.DIFFERENT_MACHINES)
            .flatMap(cell -> cell.all().stream())
            .map(BatchMeasurement::run)
            .filter(Caveats::onReusedMachine)
            .map(Measurement::arm)
            .distinct()
            .toList();
    if (!reused.isEmpty()) {
      caveats.add(
          "Machines were reused on "
              + String.join(", ", reused)
              + ", so the findings are about those machines only, not about others of their type.");
    }
    if (cells.stream().map(cell -> cell.name().repo()).distinct().count() > 1) {
      caveats.add("The results are of different repositories, which are never pooled.");
    }
    if (setting.prices().stream().map(Setting.PriceUsed::currency).distinct().count() > 1) {
      caveats.add("Costs are in several currencies, which are never converted or compared.");
    }
    if (!setting.prices().isEmpty()) {
      caveats.add("Costs are list prices, before free minutes and discounts.");
    }
    return List.copyOf(caveats);
  }

  /** The end of a sentence about an arm whose machine is not the one priced. */
  static String sizes(Measurement run) {
    return "ran on " + ArmMeasurements.cores(run) + " vCPUs but is priced at " + run.vcpus();
  }

  /**
   * Warns of names that differ only in case, spacing or a final dot. A name that is spelt in two
   * ways splits its attempts, which nobody would notice.
   */
  private static List<String> lookalikes(Stream<String> names) {
    Map<String, String> seen = new HashMap<>();
    List<String> caveats = new ArrayList<>();
    for (String name : names.distinct().toList()) {
      String plain =
          Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
      String other =
          seen.putIfAbsent(
              plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain, name);
      if (other != null) {
        caveats.add(
            "\""
                + other
                + "\" and \""
                + name
                + "\" look alike but count as different names; if they are one, spell them the same.");
      }
    }
    return caveats;
  }

  /**
   * Whether an attempt ran on a reused machine other than the user's own. Nobody takes a finding on
   * their own computer for one about a type of machine, so that needs no caveat.
   */
  private static boolean onReusedMachine(Measurement run) {
    return run.hardware() != null && run.hardware().reused() && !run.provider().equals("local");
  }

  private static List<String> ofCell(JudgedCell cell, List<Results> batches) {
    List<String> caveats = new ArrayList<>();
    for (ArmMeasurements arm : cell.measurements().arms()) {
      arm.mispriced()
          .ifPresent(
              run ->
                  caveats.add(
                      arm.name()
                          + " "
                          + sizes(run)
                          + ", so no saving is claimed for or against it."));
    }
    if (cell.measurements().judged().key().equals(Figure.NANOSECONDS)) {
      caveats.add(
          "These are the times that the benchmarks printed. --metric time compares the commands' own.");
    }
    if (!ArmMeasurements.shareOneClock(cell.measurements().arms())) {
      caveats.add("Arms on different clocks are compared only on phases that both measure.");
    }
    for (Judgement judgement : cell.times().values()) {
      RatioEvidence evidence = judgement.evidence();
      if (evidence.zeros() > 0) {
        caveats.add("A few times of zero have no ratio, and were left out of it.");
      }
      if (!evidence.paired() && evidence.estimate() != null) {
        caveats.add(
            "An unpaired interval compares attempts that did not run side by side, so anything else that changed between them counts as a difference.");
        if (cell.all().stream()
                .map(t -> batches.get(t.batch()).source().baseCommit())
                .distinct()
                .count()
            > 1) {
          caveats.add(
              "Unpaired attempts are of different commits, so a difference may come from the code.");
        }
      }
    }
    return caveats;
  }

  private static List<String> ofWarmUps(Results batch, List<JudgedCell> cells) {
    List<String> caveats = new ArrayList<>();
    for (WarmUp warmUp : batch.warmUps()) {
      CellName name = new CellName(batch.source().repo(), warmUp.fixture(), warmUp.scenario());
      // A fixture's warm-up is meant to be slower than its rounds, but a command's only repeats
      // them.
      double rounds =
          cells.stream()
              .filter(cell -> name.isCommand() && cell.name().equals(name))
              .flatMapToDouble(
                  cell ->
                      Arrays.stream(
                          cell.measurements().arm(warmUp.arm()).values(Metric.of(Measure.VERDICT))))
              .average()
              .orElse(Double.NaN);
      double first = warmUp.time() == null ? 0 : Metric.seconds(warmUp.time());
      if (!warmUp.passed()) {
        if (cells.stream()
            .anyMatch(cell -> !cell.measurements().arm(warmUp.arm()).passed().isEmpty())) {
          caveats.add(
              warmUp.arm() + " failed its warm-up, so it may pass only after an earlier run.");
        }
      } else if (first > CACHED_FACTOR * rounds && first > rounds + CACHED_SECONDS) {
        caveats.add(
            "The warm-up of "
                + warmUp.arm()
                + " took "
                + Math.round(first / rounds)
                + " times as long as its rounds. If it filled a cache of results, they timed the cache and not the work; empty it in --prepare.");
      }
    }
    return caveats;
  }
}
