package furlong.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Fits a table to a terminal and drops nothing. Long text wraps; columns that still do not fit go
 * into a further table below, beside the first column again.
 */
final class TerminalTable {
  private static final int GAP = 2;

  /** Text is hard to read in a column narrower than this. */
  private static final int NARROWEST = 20;

  private final Table table;
  private final Screen screen;
  private final int[] natural;
  private final int[] longestWord;

  private TerminalTable(Table table, Screen screen) {
    this.table = table;
    this.screen = screen;
    natural =
        table.columns().stream().mapToInt(c -> Screen.columns(Text.printable(c.title()))).toArray();
    longestWord = new int[natural.length];
    for (List<TableEntry> row : table.rows()) {
      for (int i = 0; i < natural.length; i++) {
        String text = Text.printable(row.get(i).text());
        natural[i] = Math.max(natural[i], Screen.columns(text));
        if (text.length() > NARROWEST) {
          int word = Arrays.stream(text.split(" ", -1)).mapToInt(Screen::columns).max().orElse(0);
          longestWord[i] = Math.max(longestWord[i], word);
        }
      }
    }
  }

  static List<String> lines(Table table, Screen screen) {
    return new TerminalTable(table, screen).lines();
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    int next = 1;
    do {
      List<Integer> shown = new ArrayList<>(List.of(0));
      int used = least(0);
      while (next < natural.length && used + GAP + least(next) <= screen.width()) {
        used += GAP + least(next);
        shown.add(next++);
      }
      if (!lines.isEmpty()) {
        lines.add("");
      }
      int[] widths = widths(shown, screen.width() - used);
      List<TableEntry> titles =
          table.columns().stream().map(c -> TableEntry.text(c.title())).toList();
      row(titles, shown, widths)
          .forEach(line -> lines.add(screen.toned(TableEntry.Tone.MUTED, line)));
      table.rows().forEach(row -> lines.addAll(row(row, shown, widths)));
    } while (next < natural.length);
    return lines;
  }

  /**
   * The least width of a column. It is never more than half the screen, so that any column fits
   * beside the first.
   */
  private int least(int column) {
    int wanted =
        table.columns().get(column).numeric()
            ? natural[column]
            : Math.max(NARROWEST, longestWord[column]);
    return Math.min(Math.min(natural[column], wanted), (screen.width() - GAP) / 2);
  }

  /**
   * Shares the spare room evenly among the columns that want more. The column that wants least goes
   * first, so that what it leaves goes to the others.
   */
  private int[] widths(List<Integer> shown, int spare) {
    int[] widths = new int[natural.length];
    int left = spare;
    int waiting = shown.size();
    for (int column :
        shown.stream().sorted(Comparator.comparingInt(c -> natural[c] - least(c))).toList()) {
      int extra = Math.min(natural[column] - least(column), left / waiting--);
      widths[column] = least(column) + extra;
      left -= extra;
    }
    return widths;
  }

  private List<String> row(List<TableEntry> row, List<Integer> shown, int[] widths) {
    List<List<String>> wrapped =
        shown.stream().map(c -> Screen.wrap(Text.printable(row.get(c).text()), widths[c])).toList();
    int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
    List<String> lines = new ArrayList<>();
    for (int y = 0; y < height; y++) {
      StringBuilder line = new StringBuilder();
      for (int x = 0; x < shown.size(); x++) {
        int column = shown.get(x);
        String text = y < wrapped.get(x).size() ? wrapped.get(x).get(y) : "";
        String padding = " ".repeat(Math.max(0, widths[column] - Screen.columns(text)));
        String styled = screen.toned(row.get(column).tone(), text);
        line.append(table.columns().get(column).numeric() ? padding + styled : styled + padding);
        line.append(" ".repeat(GAP));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
