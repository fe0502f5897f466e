package furlong.output;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Neutral names, such as {@code arm-1}, in place of those that users chose. */
public final class Aliases {
  private final Set<String> known;
  private final Map<String, Map<String, String>> given = new HashMap<>();

  /** The known names, which are those that come with Furlong, are kept as they are. */
  public Aliases(Set<String> known) {
    this.known = Set.copyOf(known);
  }

  /**
   * The alias of a name, which is the same each time. Aliases are numbered in the order in which
   * they are asked for, so unlike a hash they tell nothing of the names.
   */
  public String of(String kind, String name) {
    if (known.contains(name)) {
      return name;
    }
    Map<String, String> ofKind = given.computeIfAbsent(kind, key -> new HashMap<>());
    int next = ofKind.size() + 1;
    return ofKind.computeIfAbsent(name, key -> kind + "-" + next);
  }
}
