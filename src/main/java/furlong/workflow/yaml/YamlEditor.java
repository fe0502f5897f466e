package furlong.workflow.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import furlong.support.input.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Sets one value in a YAML file's text, and leaves every other character as it is. It reads the
 * result back, and refuses one in which anything else has changed, as it would behind an anchor.
 *
 * <p>A value is a text as YAML spells it, or a map of values. A path is keys, and for a sequence's
 * item its number.
 */
public final class YamlEditor {
  /**
   * Before an item's number, this makes a path's last step a new item in that place, which is not
   * the first.
   */
  public static final String BEFORE = "+";

  /** As a value, this takes its key away. */
  public static final Object NOTHING = Optional.empty();

  private static final Pattern COMMENT = Pattern.compile("(?<=\\s)#.*");

  private final String text;
  private final Node root;
  private final String newline;

  /** The text must be one that {@link YamlReader} reads. */
  public YamlEditor(String text) {
    this.text = text;
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(YamlReader.MOST_BYTES)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    this.root = new Compose(settings).composeString(text).orElseThrow();
    this.newline = text.contains("\r\n") ? "\r\n" : "\n";
  }

  public static Yaml read(String text) {
    return YamlReader.read("workflow", text.getBytes(UTF_8));
  }

  /**
   * The text with a value set; empty if that cannot be done safely.
   *
   * @param after the key that a new one should follow, if it is there
   */
  public Optional<String> set(List<String> path, Object value, String after) {
    Yaml wanted = with(read(text), path, value);
    return edits(root, null, path, value, after)
        .filter(edited -> reads(edited, wanted))
        .findFirst();
  }

  /** The text with a key under another name; empty if that cannot be done safely. */
  public Optional<String> rename(List<String> parent, String key, String name) {
    Node node = root;

    for (String step : parent) {
      node = entry(node, step).orElseThrow().getValueNode();
    }
    Node at = entry(node, key).orElseThrow().getKeyNode();
    Yaml wanted = renamed(read(text), parent, key, name);
    return Optional.of(text.substring(0, start(at)) + name + text.substring(end(at)))
        .filter(edited -> reads(edited, wanted));
  }

  /** The ways to make the edit, the tidiest first. */
  private Stream<String> edits(
      Node node, @Nullable Node key, List<String> path, Object value, String after) {
    if (path.isEmpty() && value.equals(NOTHING) && key != null) {
      int lineStart = text.lastIndexOf(newline, start(key));
      return Stream.of(
          text.substring(0, Math.max(0, lineStart)) + text.substring(lineEnd(end(node))));
    } else if (path.isEmpty()) {
      return replaced(node, key, value);
    }
    List<String> rest = path.subList(1, path.size());
    if (node instanceof SequenceNode items && path.get(0).startsWith(BEFORE)) {
      return inserted(items, Integer.parseInt(path.get(0)), (Map<?, ?>) value);
    } else if (node instanceof SequenceNode items && path.get(0).matches("\\d+")) {
      return edits(items.getValue().get(Integer.parseInt(path.get(0))), null, rest, value, after);
    }
    if (!(node instanceof MappingNode mapping)) {
      return replaced(node, key, nested(path, value));
    }
    return entry(mapping, path.get(0))
        .map(entry -> edits(entry.getValueNode(), entry.getKeyNode(), rest, value, after))
        .orElseGet(() -> added(mapping, path.get(0), nested(rest, value), after));
  }

  private Stream<String> inserted(SequenceNode items, int place, Map<?, ?> item) {
    Node previous = items.getValue().get(place - 1);
    int at = lineEnd(end(previous));
    int column = column(previous);
    return Stream.of(
        text.substring(0, at)
            + newline
            + " ".repeat(Math.max(0, column - 2))
            + "- "
            + block(item, column).strip()
            + text.substring(at));
  }

  private Stream<String> replaced(Node node, @Nullable Node key, Object value) {
    if (value instanceof String lines && lines.contains("\n") && key != null) {
      return Stream.of(
          text.substring(0, text.indexOf(':', end(key)) + 1)
              + scalar(lines, column(key) + step())
              + text.substring(end(node)));
    } else if (value instanceof String scalar && !isEmpty(node) && !isBlock(node)) {
      ScalarStyle style = node instanceof ScalarNode old ? old.getScalarStyle() : ScalarStyle.PLAIN;
      String quote =
          style == ScalarStyle.SINGLE_QUOTED ? "'" : style == ScalarStyle.DOUBLE_QUOTED ? "\"" : "";
      String spelt = scalar.matches("\\w[\\w./-]*") ? quote + scalar + quote : scalar;
      return Stream.of(spelt, flow(value))
          .map(each -> text.substring(0, start(node)) + each + text.substring(end(node)));
    } else if (key == null) {
      return Stream.empty();
    }
    // A comment on the key's line stays there.
    int colon = text.indexOf(':', end(key)) + 1;
    int from = Math.max(colon, end(node));
    int lineEnd = lineEnd(from);
    String comment =
        isBlock(node)
            ? text.substring(colon, lineEnd(colon))
                + comments(text.substring(lineEnd(colon), lineEnd), column(key) + step())
            : text.substring(from, lineEnd);
    String inline = text.substring(0, colon) + " " + flow(value);
    if (!(value instanceof Map<?, ?> entries)) {
      return Stream.of(text.substring(0, colon) + " " + value, inline)
          .map(each -> each + comment + text.substring(lineEnd));
    }
    return Stream.of(
        text.substring(0, colon)
            + comment
            + block(entries, column(key) + step())
            + text.substring(lineEnd),
        inline + text.substring(from));
  }

  private Stream<String> added(MappingNode mapping, String key, Object value, String after) {
    List<NodeTuple> entries = mapping.getValue();
    if (!isBlock(mapping)) {
      int at =
          entries.isEmpty()
              ? end(mapping) - 1
              : end(entries.get(entries.size() - 1).getValueNode());
      return Stream.of(
          text.substring(0, at)
              + (entries.isEmpty() ? "" : ", ")
              + key
              + ": "
              + flow(value)
              + text.substring(at));
    }
    int column = column(entries.get(0).getKeyNode());
    // Sections that stand apart get a neighbour that does too.
    String gap = mapping.equals(root) && text.contains(newline + newline + "jobs:") ? newline : "";
    return entries.stream()
        .sorted(
            Comparator.comparing((NodeTuple entry) -> !name(entry).equals(after))
                .thenComparing(entry -> -start(entry.getKeyNode())))
        .map(entry -> lineEnd(Math.max(end(entry.getKeyNode()), end(entry.getValueNode()))))
        .map(
            at ->
                text.substring(0, at)
                    + gap
                    + block(Map.of(key, value), column)
                    + text.substring(at));
  }

  /** Lines, each with the line break before it. */
  private String block(Map<?, ?> entries, int column) {
    StringBuilder lines = new StringBuilder();
    entries.forEach(
        (key, value) ->
            lines
                .append(newline)
                .append(" ".repeat(column))
                .append(key)
                .append(':')
                .append(
                    value instanceof Map<?, ?> inner
                        ? block(inner, column + step())
                        : scalar(value.toString(), column + step())));
    return lines.toString();
  }

  /** A text of several lines, which ends in a line break, is written as a literal block. */
  private String scalar(String value, int column) {
    return value.contains("\n")
        ? value
            .lines()
            .map(line -> newline + " ".repeat(column) + line)
            .collect(Collectors.joining("", " |", ""))
        : value.isEmpty() ? "" : " " + value;
  }

  private static String flow(Object value) {
    if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    String scalar = value.toString();
    return scalar.contains("${{") || scalar.contains("\n")
        ? TextNode.valueOf(scalar).toString()
        : scalar;
  }

  /** The file's own indentation. */
  private int step() {
    return ((MappingNode) root)
        .getValue().stream()
            .filter(entry -> name(entry).equals("jobs") && isBlock(entry.getValueNode()))
            .mapToInt(entry -> column(entry.getValueNode()) - column(entry.getKeyNode()))
            .filter(step -> step > 0)
            .findFirst()
            .orElse(2);
  }

  /** After its last character: a block's own end is wherever the next thing begins. */
  private int end(Node node) {
    if (isBlock(node) && node instanceof MappingNode mapping) {
      NodeTuple last = mapping.getValue().get(mapping.getValue().size() - 1);
      return Math.max(end(last.getKeyNode()), end(last.getValueNode()));
    } else if (isBlock(node) && node instanceof SequenceNode items) {
      return end(items.getValue().get(items.getValue().size() - 1));
    }
    return text.substring(0, offset(node.getEndMark().orElseThrow())).stripTrailing().length();
  }

  private int start(Node node) {
    return offset(node.getStartMark().orElseThrow());
  }

  private int offset(Mark mark) {
    return text.offsetByCodePoints(0, mark.getIndex());
  }

  private int lineEnd(int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end > from && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }

  private static int column(Node node) {
    return node.getStartMark().orElseThrow().getColumn();
  }

  private static boolean isBlock(Node node) {
    return node instanceof CollectionNode<?> all && all.getFlowStyle() == FlowStyle.BLOCK;
  }

  private static boolean isEmpty(Node node) {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  private static Optional<NodeTuple> entry(Node mapping, String key) {
    return ((MappingNode) mapping)
        .getValue().stream().filter(each -> name(each).equals(key)).findFirst();
  }

  /** The comments among some lines that are replaced, each on a line of its own. */
  private String comments(String lines, int column) {
    return COMMENT
        .matcher(lines)
        .results()
        .map(found -> newline + " ".repeat(column) + found.group())
        .collect(Collectors.joining());
  }

  private static String name(NodeTuple entry) {
    return ((ScalarNode) entry.getKeyNode()).getValue();
  }

  private static Object nested(List<String> path, Object value) {
    return path.isEmpty()
        ? value
        : Map.of(path.get(0), nested(path.subList(1, path.size()), value));
  }

  private static boolean reads(String edited, Yaml wanted) {
    try {
      return read(edited).hasContentOf(wanted);
    } catch (BadInputException broken) {
      return false;
    }
  }

  /** A tree with a value set, which takes the line of what it replaces or joins. */
  public static Yaml with(Yaml tree, List<String> path, Object value) {
    if (value.equals(NOTHING)) {
      int last = path.size() - 1;
      return changed(
          tree,
          path.subList(0, last),
          tree.line(),
          (old, line) -> Yaml.Mapping.from(old).without(path.get(last)));
    }
    Yaml parsed = read("v: " + flow(value)).get("v");
    return changed(tree, path, tree.line(), (old, line) -> onLine(parsed, line));
  }

  /** A tree with a key under another name. */
  public static Yaml renamed(Yaml tree, List<String> parent, String key, String name) {
    return changed(
        tree,
        parent,
        tree.line(),
        (old, line) -> Yaml.Mapping.from(old).without(key).with(name, old.get(key)));
  }

  private static Yaml changed(
      Yaml tree, List<String> path, int line, BiFunction<Yaml, Integer, Yaml> change) {
    int here = tree.line() > 0 ? tree.line() : line;
    if (path.isEmpty()) {
      return change.apply(tree, here);
    }
    List<String> rest = path.subList(1, path.size());
    if (tree instanceof Yaml.Sequence && path.get(0).matches("\\+?\\d+")) {
      List<Yaml> items = new ArrayList<>(tree.items());
      int at = Integer.parseInt(path.get(0));
      if (path.get(0).startsWith(BEFORE)) {
        items.add(at, items.get(at));
      }
      items.set(at, changed(items.get(at), rest, here, change));
      return new Yaml.Sequence(items, here);
    }
    return new Yaml.Mapping(tree.entries(), here)
        .with(path.get(0), changed(tree.get(path.get(0)), rest, here, change));
  }

  private static Yaml onLine(Yaml value, int line) {
    Yaml moved =
        value.map("", (key, scalar) -> new Yaml.Scalar(scalar.text(), scalar.style(), line));
    return moved instanceof Yaml.Mapping ? new Yaml.Mapping(moved.entries(), line) : moved;
  }
}
