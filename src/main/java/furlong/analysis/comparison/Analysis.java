package furlong.analysis.comparison;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Design;
import furlong.model.Measurement;
import furlong.model.Results;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Everything that a comparison found. Every format renders this, and none works out more.
 *
 * @param onCost whether the question was about cost rather than time
 * @param margin within which arms count as equivalent: 0.05 is 5%
 * @param overviews one for each repository
 */
public record Analysis(
    boolean onCost,
    double margin,
    boolean replayed,
    List<Overview> overviews,
    List<CellResult> cells,
    Gate gate,
    Setting setting,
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
    Set<String> caveats = new LinkedHashSet<>();
    recorded.forEach(
        (name, trials) -> {
          int mostRounds = mostRounds(trials, batches);
          List<BatchMeasurement> used = trials;
          if (question.replay() && Stopping.canReplay(trials)) {
            mostRounds =
                requireNonNullElse(
                    question.mostRounds(), mostRounds > 0 ? mostRounds : USUAL_MOST_ROUNDS);
            used = new Stopping(terms, mostRounds).replay(trials);
          } else if (question.replay()) {
            caveats.add(
                "Attempts that were not made in rounds cannot be replayed, so all of them count.");
          }
          boolean part = !name.equals(name.workflow()) && recorded.containsKey(name.workflow());
          judged.add(
              JudgedCell.of(
                  name,
                  part,
                  used,
                  trials.size(),
                  CellMeasurements.of(used, terms, mostRounds),
                  terms.onCost()));
        });
    List<CellResult> cells = judged.stream().map(CellResult::of).toList();
    Setting setting = Setting.of(batches, judged);
    caveats.addAll(Caveats.of(batches, judged, setting));
    return new Analysis(
        terms.onCost(),
        terms.margin(),
        question.replay(),
        overviews(judged, cells),
        cells,
        Gate.of(judged, terms.onCost()),
        setting,
        List.copyOf(caveats));
  }

  /** Whose clock gave a measurement's times. */
  public static String clockOf(Measurement run, Results batch) {
    String tool = batch.source().tool();
    return requireNonNullElse(
        run.clock(), tool.equals(GITHUB_ONLY_TOOL) ? Measurement.GITHUB_CLOCK : tool);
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
            .add(new BatchMeasurement(index, clockOf(run, batch), run));
      }
    }
    return cells;
  }

  /** If any batch of a cell could stop early, its interval must allow for a look at every round. */
  private static int mostRounds(List<BatchMeasurement> trials, List<Results> batches) {
    Map<Integer, Integer> rounds = new HashMap<>();
    trials.forEach(trial -> rounds.merge(trial.batch(), trial.run().repeat(), Math::max));
    long most = 0;
    boolean sequential = false;
    for (Map.Entry<Integer, Integer> batch : rounds.entrySet()) {
      Design design = batches.get(batch.getKey()).design();
      int limit = design != null && design.sequential() ? design.repeats() : 0;
      sequential |= limit > 0;
      most += Math.max(limit, batch.getValue());
    }
    return sequential ? (int) Math.min(most, Integer.MAX_VALUE) : 0;
  }

  private static List<Overview> overviews(List<JudgedCell> judged, List<CellResult> cells) {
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
        (repo, indexes) -> {
          List<JudgedCell> own = indexes.stream().map(judged::get).toList();
          overviews.add(
              new Overview(
                  repo,
                  own.stream().map(JudgedCell::name).toList(),
                  GeometricMeans.of(own, false),
                  GeometricMeans.of(own, true),
                  Standing.of(indexes.stream().map(cells::get).toList())));
        });
    return overviews;
  }
}
