package furlong.support.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Writes the error for a name that matches nothing, with a suggestion where one is close. */
public final class Names {
  private static final int MOST_LISTED = 15;

  private Names() {}

  /** For example: {@code unknown fixture "go-smal"; did you mean "go-small"?} */
  public static String unknown(String kind, String name, Collection<String> known) {
    return "unknown " + kind + " \"" + name + "\"; " + remedy(name, known);
  }

  private static String remedy(String name, Collection<String> known) {
    LevenshteinDistance distance =
        new LevenshteinDistance(Math.min(8, Math.max(2, name.length() / 3)));
    Function<String, Integer> edits =
        other -> distance.apply(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    Optional<String> nearest =
        known.stream().filter(other -> edits.apply(other) >= 0).min(Comparator.comparing(edits));
    if (nearest.isPresent()) {
      return "did you mean \"" + nearest.get() + "\"?";
    }
    if (known.isEmpty()) {
      return "none is defined";
    }
    String listed = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    return "choose from " + listed + (known.size() > MOST_LISTED ? ", ..." : "");
  }
}
