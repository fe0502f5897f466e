package furlong.replay;

import static java.util.stream.Collectors.toSet;

import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Pattern;

/** How alike two legs or two steps are, from 0 to 1, by the words that they share. */
final class Likeness {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  private static final Pattern BETWEEN_ARGUMENTS = Pattern.compile("[\\s\"'=;]+");

  /** A command does the same work in shards, however short it is without this option. */
  private static final Pattern SHARD_OPTION = Pattern.compile("( --)? --(shard|partition)[= ]\\S+");

  /**
   * A new step is held against every step of the repository, so each one's words are kept for as
   * long as it is.
   */
  private static final Map<String, Set<String>> ARGUMENTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Likeness() {}

  static Set<String> words(String text) {
    return BETWEEN_WORDS
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .collect(toSet());
  }

  /** A path counts as one word, so that two scripts are not alike for lying in one folder. */
  private static Set<String> arguments(String commands) {
    return ARGUMENTS.computeIfAbsent(
        commands,
        unseen ->
            BETWEEN_ARGUMENTS
                .splitAsStream(SHARD_OPTION.matcher(commands).replaceAll(""))
                .map(word -> word.replaceFirst("^\\./", ""))
                .filter(word -> !word.isEmpty())
                .collect(toSet()));
  }

  /** The words of the commands that do a leg's work, or of all its steps if none is work. */
  static Set<String> workOf(Leg leg) {
    boolean works = leg.steps().stream().anyMatch(Step::isWork);
    return leg.steps().stream()
        .filter(step -> !works || step.isWork())
        .flatMap(step -> arguments(step.content()).stream())
        .collect(toSet());
  }

  static double of(Set<String> one, Set<String> other) {
    double shared = (double) one.stream().filter(other::contains).count();
    return shared == 0 ? 0 : shared / (one.size() + other.size() - shared);
  }

  static double of(Step one, Step other) {
    return one.content().equals(other.content())
        ? 1
        : of(arguments(one.content()), arguments(other.content()));
  }

  /**
   * Pairs each of the new items with at most one old, the best scores first, and takes the pairs
   * out of both lists. A score of 0 makes no pair.
   */
  static <T> IdentityHashMap<T, T> pair(
      List<T> fresh, List<T> old, ToDoubleBiFunction<T, T> score) {
    record Candidate<T>(T fresh, T old, double score) {}
    List<Candidate<T>> candidates = new ArrayList<>();
    for (T each : fresh) {
      old.stream()
          .map(other -> new Candidate<>(each, other, score.applyAsDouble(each, other)))
          .filter(found -> found.score() > 0)
          .forEach(candidates::add);
    }
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.score()));
    IdentityHashMap<T, T> pairs = new IdentityHashMap<>();
    Set<T> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Candidate<T> candidate : candidates) {
      if (!pairs.containsKey(candidate.fresh()) && taken.add(candidate.old())) {
        pairs.put(candidate.fresh(), candidate.old());
      }
    }
    fresh.removeIf(pairs::containsKey);
    old.removeIf(taken::contains);
    return pairs;
  }
}
