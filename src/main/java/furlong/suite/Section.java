package furlong.suite;

import static java.util.Objects.requireNonNullElse;

import furlong.support.input.Names;
import furlong.support.input.Problems;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One table of a TOML file. Reading a key checks it; what is wrong goes to the problems with its
 * line, and reading goes on with a stand-in value. {@link #finish} then reports the keys that
 * nobody asked for.
 */
final class Section {
  /** Names become directories, branches and workflow files. */
  private static final Pattern NAME =
      Pattern.compile("(?!.*\\.\\.)[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.+-]{0,99}");

  private final String file;
  private final int line;
  private final TomlTable table;
  private final Problems problems;
  private final Set<String> known = new LinkedHashSet<>();

  Section(String file, int line, TomlTable table, Problems problems) {
    this.file = file;
    this.line = line;
    this.table = table;
    this.problems = problems;
  }

  static Section empty(String file, Problems problems) {
    return new Section(file, 1, Toml.parse(""), problems);
  }

  /** The file and line where the table begins. */
  String where() {
    return file + ":" + line;
  }

  /** Reports a problem on the key's line, or on the table's if it has no such key. */
  void problem(String key, String what) {
    problems.add(file + ":" + lineOf(key), what);
  }

  Set<String> keys() {
    return table.keySet();
  }

  /** The key's value, whatever its type. */
  @Nullable Object value(String key) {
    known.add(key);
    return table.get(List.of(key));
  }

  /** Reports the key if it is absent. */
  boolean require(String key) {
    boolean present = value(key) != null;
    if (!present) {
      problem(key, "the key \"" + key + "\" is missing; add it to this table");
    }
    return present;
  }

  @Nullable String optionalString(String key) {
    return typed(key, String.class, "text in quotes");
  }

  /** A text that must be there, and not blank. */
  String string(String key) {
    String text = require(key) ? optionalString(key) : null;
    if (text != null && text.isBlank()) {
      problem(key, "\"" + key + "\" is empty; give it a value");
    }
    return requireNonNullElse(text, "");
  }

  static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  /** A name that is safe in a path and in a branch. */
  String name(String key) {
    String name = string(key);
    if (!name.isBlank() && !NAME.matcher(name).matches()) {
      problem(
          key,
          "\""
              + name
              + "\" cannot be a name; use at most 100 letters, digits and _ . + -, with a letter or digit first");
      return "";
    }
    return name;
  }

  boolean flag(String key, boolean otherwise) {
    return requireNonNullElse(
        typed(key, Boolean.class, "true or false, without quotes"), otherwise);
  }

  /** A whole number of at least {@code least}. */
  @Nullable Integer integer(String key, int least) {
    Long number = typed(key, Long.class, "a whole number, without quotes");
    if (number != null && (number < least || number > Integer.MAX_VALUE)) {
      problem(
          key,
          "\""
              + key
              + "\" is "
              + number
              + "; it must be from "
              + least
              + " to "
              + Integer.MAX_VALUE);
      return null;
    }
    return number == null ? null : Integer.valueOf(number.intValue());
  }

  /** One of an enum's values, spelt as {@code spelling} gives it but in any letter case. */
  <T> @Nullable T choice(String key, List<T> choices, Function<T, String> spelling) {
    String text = optionalString(key);
    if (text == null) {
      return null;
    }
    Optional<T> chosen =
        choices.stream()
            .filter(choice -> spelling.apply(choice).equalsIgnoreCase(text.strip()))
            .findFirst();
    if (chosen.isEmpty()) {
      problem(key, Names.unknown(key, text, choices.stream().map(spelling).toList()));
    }
    return chosen.orElse(null);
  }

  /** A list of texts; empty if the key is absent. */
  List<String> strings(String key) {
    TomlArray array = typed(key, TomlArray.class, "a list such as [\"a\", \"b\"]");
    List<Object> items = array == null ? List.of() : array.toList();
    if (!items.stream().allMatch(String.class::isInstance)) {
      problem(key, "each item of \"" + key + "\" must be text in quotes");
      return List.of();
    }
    return items.stream().map(String.class::cast).toList();
  }

  @Nullable Section section(String key) {
    TomlTable inner = typed(key, TomlTable.class, "a table such as { key = \"value\" }");
    return inner == null ? null : new Section(file, lineOf(key), inner, problems);
  }

  /** A list of tables; empty if the key is absent. */
  List<Section> sections(String key) {
    TomlArray array = typed(key, TomlArray.class, "a list of tables, such as [[" + key + "]]");
    List<Section> sections = new ArrayList<>();
    for (int i = 0; array != null && i < array.size(); i++) {
      if (array.get(i) instanceof TomlTable inner) {
        sections.add(new Section(file, array.inputPositionOf(i).line(), inner, problems));
      } else {
        problem(key, "each item of \"" + key + "\" must be a table");
      }
    }
    return sections;
  }

  /** Reports each key that was not read. */
  void finish() {
    table.keySet().stream()
        .filter(key -> !known.contains(key))
        .forEach(key -> problem(key, Names.unknown("key", key, known)));
  }

  private <T> @Nullable T typed(String key, Class<T> type, String description) {
    Object value = value(key);
    if (value != null && !type.isInstance(value)) {
      problem(key, "\"" + key + "\" must be " + description);
      return null;
    }
    return type.cast(value);
  }

  private int lineOf(String key) {
    TomlPosition position = table.inputPositionOf(List.of(key));
    return position == null ? line : position.line();
  }
}
