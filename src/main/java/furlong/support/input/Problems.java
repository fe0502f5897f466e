package furlong.support.input;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers everything that is wrong with some input, so that the user hears it all in one go. */
public final class Problems {
  private static final int MOST_SHOWN = 200;

  private final Set<String> found = new LinkedHashSet<>();

  /** Adds a problem at a place such as {@code arms.toml:12}. */
  public void add(String where, String what) {
    add(where + ": " + what);
  }

  public void add(String problem) {
    found.add(problem);
  }

  /** Runs a step that may refuse its input, and keeps the refusal. */
  public void check(Runnable step) {
    try {
      step.run();
    } catch (BadInputException e) {
      add(String.valueOf(e.getMessage()));
    }
  }

  public List<String> all() {
    return List.copyOf(found);
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      String shown = found.stream().limit(MOST_SHOWN).collect(Collectors.joining("\n"));
      int more = found.size() - MOST_SHOWN;
      throw new BadInputException(more > 0 ? shown + "\n... and " + more + " more" : shown);
    }
  }
}
