package furlong.benchmarks;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The outcomes of repeated trials. */
record Trials<T>(List<T> all) {
  static <T> Trials<T> of(int count, Supplier<T> trial) {
    return new Trials<>(Stream.generate(trial).limit(count).toList());
  }

  double percent(Predicate<T> test) {
    return mean(trial -> test.test(trial) ? 100 : 0);
  }

  double mean(ToDoubleFunction<T> value) {
    return all.stream().mapToDouble(value).average().orElseThrow();
  }
}
