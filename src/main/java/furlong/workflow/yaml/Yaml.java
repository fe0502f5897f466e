package furlong.workflow.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * A YAML value with its aliases expanded. Scalars stay as they were spelt, so that a copy's {@code
 * 3.10} is still {@code 3.10}.
 */
public sealed interface Yaml {
  /** What YAML reads as a string even without quotes. */
  Pattern WORD = Pattern.compile("(?i)(?!(true|false|null|\\.(\\d.*|inf|nan))$)[a-z$./][^\\n]*");

  /** Where it begins in its file, from 1; 0 for what Furlong made. */
  int line();

  /** A string that no reader takes for anything else. */
  static Scalar of(String text) {
    boolean word = WORD.matcher(text).matches();
    return new Scalar(text, word ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED, 0);
  }

  static Sequence of(List<String> texts) {
    return new Sequence(texts.stream().<Yaml>map(Yaml::of).toList(), 0);
  }

  static Mapping of(String key, Yaml value) {
    return Mapping.EMPTY.with(key, value);
  }

  /** A mapping's entries; anything else has none. */
  default Map<String, Yaml> entries() {
    return Map.of();
  }

  /**
   * A sequence's items. A workflow may give one item in place of a list, so anything else is that.
   */
  default List<Yaml> items() {
    return List.of(this);
  }

  /** A scalar's text; anything else has none. */
  default String text() {
    return "";
  }

  default boolean has(String key) {
    return entries().containsKey(key);
  }

  /** The value of a key; an empty mapping if there is none. */
  default Yaml get(String key) {
    return entries().getOrDefault(key, Mapping.EMPTY);
  }

  /** The texts of a scalar or of a list of them. */
  default List<String> texts() {
    return items().stream().map(Yaml::text).filter(text -> !text.isEmpty()).toList();
  }

  /** Whether two values are the same but for their lines, their quoting and the order of keys. */
  default boolean hasContentOf(Yaml other) {
    return this == other || content().equals(other.content());
  }

  /** The value as texts, lists and maps alone. */
  default Object content() {
    if (this instanceof Sequence) {
      return items().stream().map(Yaml::content).toList();
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    entries().forEach((key, inner) -> entries.put(key, inner.content()));
    return this instanceof Mapping ? entries : text();
  }

  /** The same tree with each scalar changed, which is told the key that it stands under. */
  default Yaml map(String key, BiFunction<String, Scalar, Scalar> change) {
    if (this instanceof Scalar scalar) {
      return change.apply(key, scalar);
    } else if (this instanceof Sequence) {
      return new Sequence(items().stream().map(item -> item.map("", change)).toList(), line());
    }
    Map<String, Yaml> changed = new LinkedHashMap<>();
    entries().forEach((name, value) -> changed.put(name, value.map(name, change)));
    return new Mapping(changed, line());
  }

  /** Shows every scalar, keys included, with the key that it stands under. */
  default void visit(String key, BiConsumer<String, Scalar> visitor) {
    if (this instanceof Scalar scalar) {
      visitor.accept(key, scalar);
    } else if (this instanceof Sequence) {
      items().forEach(item -> item.visit("", visitor));
    }
    entries()
        .forEach(
            (name, value) -> {
              visitor.accept("", new Scalar(name, ScalarStyle.DOUBLE_QUOTED, value.line()));
              value.visit(name, visitor);
            });
  }

  record Scalar(String text, ScalarStyle style, int line) implements Yaml {
    /** Whether YAML may read it as a number, a boolean or null. */
    public boolean isPlain() {
      return style == ScalarStyle.PLAIN;
    }

    public Scalar with(String other) {
      return new Scalar(other, style, line);
    }
  }

  record Sequence(List<Yaml> items, int line) implements Yaml {}

  record Mapping(Map<String, Yaml> entries, int line) implements Yaml {
    public static final Mapping EMPTY = new Mapping(Map.of(), 0);

    /** The entries of a value, to be changed. */
    public static Mapping from(Yaml value) {
      return new Mapping(value.entries(), value.line());
    }

    /** A key that is there keeps its place; a new one comes last. */
    public Mapping with(String key, Yaml value) {
      Map<String, Yaml> changed = new LinkedHashMap<>(entries);
      changed.put(key, value);
      return new Mapping(changed, line);
    }

    public Mapping without(String key) {
      Map<String, Yaml> changed = new LinkedHashMap<>(entries);
      changed.remove(key);
      return new Mapping(changed, line);
    }
  }
}
