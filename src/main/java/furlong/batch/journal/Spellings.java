package furlong.batch.journal;

import java.util.function.Function;
import java.util.stream.Stream;

/** Finds a constant by the word that users' files and the journal have for it. */
final class Spellings {
  private Spellings() {}

  static <T> T find(T[] constants, Function<T, String> spelling, String word) {
    return Stream.of(constants)
        .filter(constant -> spelling.apply(constant).equals(word))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("unknown word: " + word));
  }
}
