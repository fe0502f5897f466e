package furlong.output;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Neutral names, such as {@code arm-1}, in place of those that users chose. */
public final class Aliases {
  private final Set<String> known;
  private final Map<String, Map<String, String>> given = new HashMap<>();

  /** The known names, those that come with Furlong, are kept. */
  public Aliases(Set<String> known) {
    this.known = Set.copyOf(known);
  }

  /** The same for the same name. It counts up, so it tells nothing of the name, as a hash would. */
  public String of(String kind, String name) {
    if (known.contains(name)) {
      return name;
    }
    Map<String, String> ofKind = given.computeIfAbsent(kind, key -> new HashMap<>());
    int next = ofKind.size() + 1;
    return ofKind.computeIfAbsent(name, key -> kind + "-" + next);
  }
}
