package furlong.ab;

import java.util.Arrays;
import java.util.List;

/** Short names for commands, which keep the places where the commands differ. */
final class CommandLabels {
  private static final int LONGEST = 32;

  /** At most this much stands before a difference, and after one that another follows. */
  private static final int CONTEXT = 14;

  private static final String GAP = "...";

  private CommandLabels() {}

  static List<String> of(List<String> commands) {
    List<String> lines =
        commands.stream().map(line -> line.strip().replaceAll("\\s+", " ")).toList();
    return lines.stream()
        .map(line -> line.length() <= LONGEST ? line : label(line, lines))
        .toList();
  }

  private static String label(String line, List<String> all) {
    List<Integer> differences =
        all.stream()
            .filter(other -> !other.equals(line))
            .map(other -> Arrays.mismatch(line.toCharArray(), other.toCharArray()))
            .distinct()
            .sorted()
            .toList();
    StringBuilder label = new StringBuilder();
    int shown = 0;
    for (int at : differences) {
      int start = startBefore(line, at);
      int from = start - shown <= GAP.length() ? shown : start;
      int to = Math.max(from, endAfter(line, at));
      label.append(from > shown ? GAP : "").append(line, from, to);
      shown = to;
    }
    // What follows the last difference fills the room that is left.
    int room = Math.max(0, LONGEST - label.length());
    int end =
        line.length() - shown <= Math.max(room, GAP.length())
            ? line.length()
            : whole(line, shown + Math.max(0, room - GAP.length()));
    return label.append(line, shown, end).append(end < line.length() ? GAP : "").toString();
  }

  /** Where the word before the differing one begins, as far as that is near. */
  private static int startBefore(String line, int at) {
    int word = line.lastIndexOf(' ', at - 1) + 1;
    int before = line.lastIndexOf(' ', word - 2) + 1;
    return whole(line, at - before <= CONTEXT ? before : Math.max(word, at - CONTEXT));
  }

  private static int endAfter(String line, int at) {
    int space = line.indexOf(' ', at + 1);
    return whole(line, Math.min(space < 0 ? line.length() : space, at + CONTEXT));
  }

  /** The nearest place at which a cut splits no character. */
  private static int whole(String line, int at) {
    return at < line.length() && Character.isLowSurrogate(line.charAt(at)) ? at + 1 : at;
  }
}
