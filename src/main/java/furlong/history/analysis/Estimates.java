package furlong.history.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.ListedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Completes one workflow's history where only a sample of its listed runs was read.
 *
 * <p>Each run that was not read keeps what the list says of it: its event, branch, commit, start
 * and ending. It gets a copy of the jobs of its model, which is the run of its kind that was read
 * and is nearest in size. So the replay of {@code concurrency} knows when each newer run came, a
 * push has all its runs, and no analysis needs to know of the sample.
 *
 * <p>A run that took half as long as its model gets jobs of half the length. One that took twice as
 * long gets the jobs as they were, and {@link Costs.Sum} counts their time twice, so that no job in
 * the history is longer than one that was seen.
 */
final class Estimates {
  private final Map<Long, PastRun> read;
  private final List<Model> models;
  private final Map<List<String>, NavigableMap<ListedRun, Model>> byKind = new HashMap<>();

  /** A run that was read, and the runs that it stands for. */
  private static final class Model {
    final ListedRun listed;
    final List<ListedRun> copies = new ArrayList<>();

    Model(ListedRun listed) {
      this.listed = listed;
    }

    /** Its own size and its copies', over which its part of a sum is spread. */
    double size() {
      return listed.size() + copies.stream().mapToDouble(ListedRun::size).sum();
    }

    /**
     * What multiplies the variance of a second's worth: its own error is in all its copies, and
     * each of them has another.
     */
    double exposure() {
      return Math.pow(size() - listed.size(), 2)
          + copies.stream().mapToDouble(copy -> copy.size() * copy.size()).sum();
    }
  }

  /**
   * For a workflow's listed runs that were read, of which there must be one.
   *
   * @param read the runs that have jobs, by their ids
   */
  Estimates(List<ListedRun> models, Map<Long, PastRun> read) {
    this.read = read;
    this.models =
        models.stream()
            .sorted(
                Comparator.comparing((ListedRun run) -> run.kind().toString())
                    .thenComparing(ListedRun.SMALLEST_FIRST.reversed()))
            .map(Model::new)
            .toList();
    for (Model model : this.models) {
      List<String> kind = model.listed.kind();
      for (int parts = 1; parts <= kind.size(); parts++) {
        byKind
            .computeIfAbsent(
                kind.subList(0, parts), unseen -> new TreeMap<>(ListedRun.SMALLEST_FIRST))
            .put(model.listed, model);
      }
    }
  }

  /** Adds the runs that were not read to their workflow. */
  void add(List<ListedRun> unread, UnaryOperator<String> shared) {
    unread.forEach(run -> modelOf(run).copies.add(run));
    for (int i = 0; i < models.size(); i += 2) {
      // The last of an odd number is held against a run with no jobs, which overstates its error.
      List<Model> pair = models.subList(i, Math.min(models.size(), i + 2));
      double scale = Math.sqrt(pair.stream().mapToDouble(Model::exposure).average().orElseThrow());
      SplittableRandom random = new SplittableRandom(pair.get(0).listed.run().id()).split();
      int place = random.nextInt(SampleError.PLACES);
      int sign = random.nextBoolean() ? 1 : -1;
      for (Model model : pair) {
        copy(model, place, sign * scale / model.size(), shared);
        sign = -sign;
      }
    }
  }

  private Model modelOf(ListedRun run) {
    List<String> kind = run.kind();
    while (!byKind.containsKey(kind)) {
      kind = kind.subList(0, kind.size() - 1);
    }
    NavigableMap<ListedRun, Model> alike = requireNonNull(byKind.get(kind));
    return Stream.of(alike.floorEntry(run), alike.ceilingEntry(run))
        .filter(Objects::nonNull)
        .map(Map.Entry::getValue)
        .min(Comparator.comparingDouble(model -> Math.abs(model.listed.size() - run.size())))
        .orElseThrow();
  }

  /** A run that was read and had no job stands for runs that had none. */
  private void copy(Model model, int place, double contrast, UnaryOperator<String> shared) {
    PastRun original = read.get(model.listed.run().id());
    if (original == null) {
      return;
    }
    original.drawn(new PastRun.Draw(null, 1, model.size() / model.listed.size(), place, contrast));
    for (ListedRun unread : model.copies) {
      double ratio = unread.size() / model.listed.size();
      PastRun run = new PastRun(original.workflow(), unread.run(), shared);

      run.describe(unread.run(), shared);
      run.drawn(new PastRun.Draw(original, Math.max(1, ratio), 0, place, contrast));
      original.jobs().forEach(job -> run.add(job.copy(job.series(), run, Math.min(1, ratio))));
      original.workflow().add(run);
    }
  }
}
