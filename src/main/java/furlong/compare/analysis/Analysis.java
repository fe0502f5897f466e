package furlong.compare.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.compare.analysis.EvidenceThreshold.Looks;
import furlong.model.Design;
import furlong.model.Measurement;
import furlong.model.RaceFacts;
import furlong.model.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a comparison found. Every format renders this, and none works out more.
 *
 * @param metric what the question was about; absent for the usual time
 * @param margin within which arms count as equivalent: 0.05 is 5%
 * @param overviews one for each repository
 * @param kept the jobs of a raced workflow that could not move to an arm
 */
public record Analysis(
    @Nullable Metric metric,
    double margin,
    boolean replayed,
    List<Overview> overviews,
    List<CellResult> cells,
    Gate gate,
    Setting setting,
    List<RaceFacts.Kept> kept,
    List<String> caveats) {
  public static final double USUAL_MARGIN = 0.05;
  public static final int USUAL_MOST_ROUNDS = 20;

  /** The first round after which the stopping rule looks at the results. */
  public static final int FIRST_LOOK = EvidenceThreshold.FIRST_LOOK;

  /** The tool that leaves the clock unsaid because it only ever uses GitHub's. */
  private static final String GITHUB_ONLY_TOOL = "ci-bench";

  /** Analyses one batch or several. */
  public static Analysis of(List<Results> batches, Question question) {
    CellMeasurements.Terms terms = terms(batches, question);
    Map<CellName, List<BatchMeasurement>> recorded = byCell(batches);
    List<JudgedCell> judged = new ArrayList<>();
    Map<CellName, String> doubts = RaceControl.doubts(batches);
    Set<String> caveats = new LinkedHashSet<>(RaceControl.caveats(doubts));
    recorded.forEach(
        (name, measurements) -> {
          Looks looks = Looks.of(measurements, batches, 0);
          List<BatchMeasurement> used = measurements;
          if (question.replay() && Stopping.canReplay(measurements)) {
            int own = looks.mostRounds() > 0 ? looks.mostRounds() : USUAL_MOST_ROUNDS;
            looks = new Looks(requireNonNullElse(question.mostRounds(), own), 1);
            used = Stopping.replay(measurements, terms, looks.mostRounds(), recorded.size());
          } else if (question.replay()) {
            caveats.add(
                "Attempts that were not made in rounds cannot be replayed, so all of them count.");
          }
          boolean part = !name.equals(name.workflow()) && recorded.containsKey(name.workflow());
          for (CellMeasurements cell : CellMeasurements.of(used, terms, looks)) {
            judged.add(
                JudgedCell.of(
                    cell.name(name),
                    part,
                    used,
                    measurements.size(),
                    cell.doubted(doubts.get(name)),
                    terms.onCost()));
          }
        });
    List<CellResult> cells =
        judged.stream().map(cell -> CellResult.of(cell, terms.onCost())).toList();
    Setting setting =
        Setting.of(
            batches,
            judged.stream().filter(cell -> !cell.measurements().borrowsAttempts()).toList());
    caveats.addAll(Caveats.of(batches, judged, setting));
    return new Analysis(
        terms.metric(),
        terms.margin(),
        question.replay(),
        overviews(judged, cells, terms.onCost()),
        cells,
        Gate.of(judged, batches, terms.onCost()),
        setting,
        batches.stream().flatMap(batch -> batch.race().kept().stream()).distinct().toList(),
        List.copyOf(caveats));
  }

  public boolean onCost() {
    return Metric.COST.equals(metric);
  }

  /**
   * Whether the question is about memory. If it is, the comparisons that are called {@code times}
   * compare memory.
   */
  public boolean onMemory() {
    return Metric.MEMORY.equals(metric);
  }

  /** Whether memory was asked about, but only each command's largest process was measured. */
  public boolean onLargestProcess() {
    return cells.stream().anyMatch(cell -> cell.judged().equals(Metric.LARGEST_PROCESS));
  }

  /** Whose clock gave a measurement's times. */
  public static String clockOf(Measurement run, Results batch) {
    String tool = batch.source().tool();
    return requireNonNullElse(
        run.clock(), tool.equals(GITHUB_ONLY_TOOL) ? Measurement.GITHUB_CLOCK : tool);
  }

  /** A name that is equal for attempts on one machine or runner; absent where that is not known. */
  public static @Nullable String hostOf(Measurement run, Results batch) {
    return BatchMeasurement.of(0, batch, run).host();
  }

  /** Every arm, in the order of first appearance. */
  public static List<String> arms(List<Results> batches) {
    return batches.stream()
        .flatMap(batch -> batch.runs().stream())
        .map(Measurement::arm)
        .distinct()
        .toList();
  }

  private static CellMeasurements.Terms terms(List<Results> batches, Question question) {
    List<String> arms = arms(batches);
    String given = question.baseline();
    Optional<Design> design =
        batches.stream().map(Results::design).filter(Objects::nonNull).findFirst();
    String usual =
        design
            .map(Design::baseline)
            .filter(arms::contains)
            .orElse(arms.isEmpty() ? "" : arms.get(0));
    return new CellMeasurements.Terms(
        requireNonNullElse(given, usual),
        given != null,
        question.metric() != null
            ? question.metric()
            : design.map(Design::metric).map(Metric::named).orElse(null),
        requireNonNullElse(question.margin(), design.map(Design::margin).orElse(USUAL_MARGIN)));
  }

  private static Map<CellName, List<BatchMeasurement>> byCell(List<Results> batches) {
    Map<CellName, List<BatchMeasurement>> cells = new LinkedHashMap<>();
    for (int index = 0; index < batches.size(); index++) {
      Results batch = batches.get(index);
      for (Measurement run : batch.runs()) {
        cells
            .computeIfAbsent(
                new CellName(batch.source().repo(), run.fixture(), run.scenario()),
                name -> new ArrayList<>())
            .add(BatchMeasurement.of(index, batch, run));
      }
    }
    return cells;
  }

  private static List<Overview> overviews(
      List<JudgedCell> judged, List<CellResult> cells, boolean onCost) {
    Map<String, List<Integer>> byRepo =
        IntStream.range(0, cells.size())
            .filter(index -> !cells.get(index).part())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    index -> cells.get(index).name().repo(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Overview> overviews = new ArrayList<>();
    byRepo.forEach(
        (repo, indexes) ->
            overviews.add(
                Overview.of(
                    repo,
                    indexes.stream().map(judged::get).toList(),
                    indexes.stream().map(cells::get).toList(),
                    onCost)));
    return overviews;
  }
}
