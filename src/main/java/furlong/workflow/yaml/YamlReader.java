package furlong.workflow.yaml;

import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds the tree from the parser's events. The library's own composer sets no limit on nesting,
 * and counts aliases where what matters is the size that they expand to.
 */
public final class YamlReader {
  public static final int MOST_BYTES = 1 << 20;
  private static final int MOST_DEPTH = 64;

  /** In characters, with aliases expanded. */
  private static final long MOST_EXPANDED = 4L << 20;

  private static final int SIZE_OF_NODE = 16;

  private record Anchored(Yaml value, long size, int depth) {}

  private final String file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long size;
  private int deepest;

  private YamlReader(String file, Iterator<Event> events) {
    this.file = file;
    this.events = events;
  }

  /** Reads one document; errors name the file and line. */
  public static Yaml read(String file, byte[] bytes) {
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException(file + ": larger than the limit of 1 MiB; split it");
    }
    try {
      Parse parse = new Parse(LoadSettings.builder().setBufferSize(MOST_BYTES).build());
      return new YamlReader(
              file, parse.parseInputStream(new ByteArrayInputStream(bytes)).iterator())
          .document();
    } catch (MarkedYamlEngineException e) {
      throw new BadInputException(
          file
              + ":"
              + line(e.getProblemMark())
              + ": not valid YAML: "
              + e.getProblem()
              + "; correct it and commit",
          e);
    } catch (YamlEngineException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException ? "not UTF-8" : e.getMessage();
      throw new BadInputException(
          file + ": not valid YAML: " + cause + "; save it as UTF-8 text", e);
    }
  }

  private Yaml document() {
    events.next();
    if (!(events.next() instanceof DocumentStartEvent)) {
      return Yaml.Mapping.EMPTY;
    }
    Yaml root = node(events.next(), 0);
    events.next();
    if (events.next() instanceof DocumentStartEvent second) {
      throw problem(second, "a second YAML document begins; a workflow is one");
    }
    return root;
  }

  private Yaml node(Event event, int depth) {
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw problem(
            event,
            "*"
                + alias.getAlias()
                + " names no anchor that is complete by this line; define it above");
      }
      grow(event, anchored.size(), depth + anchored.depth());
      return anchored.value();
    }
    long before = size;
    int deepestBefore = deepest;
    deepest = depth;
    grow(event, SIZE_OF_NODE, depth);
    Yaml value =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : event instanceof MappingStartEvent ? mapping(event, depth) : sequence(event, depth);
    ((NodeEvent) event)
        .getAnchor()
        .ifPresent(
            anchor ->
                anchors.put(
                    anchor.getValue(), new Anchored(value, size - before, deepest - depth)));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private Yaml scalar(ScalarEvent event) {
    grow(event, event.getValue().length(), 0);
    Optional<String> tag = event.getTag();
    if (tag.isPresent() && !tag.get().equals("tag:yaml.org,2002:str")) {
      throw problem(
          event,
          "YAML reads "
              + tag.get()
              + " as a tag; quote a value that begins with !, or put it in ${{ }}");
    }
    ScalarStyle style = tag.isPresent() ? ScalarStyle.DOUBLE_QUOTED : event.getScalarStyle();
    return new Yaml.Scalar(event.getValue(), style, line(event.getStartMark()));
  }

  private Yaml sequence(Event start, int depth) {
    List<Yaml> items = new ArrayList<>();
    for (Event event = events.next();
        !(event instanceof CollectionEndEvent);
        event = events.next()) {
      items.add(node(event, depth + 1));
    }
    return new Yaml.Sequence(items, line(start.getStartMark()));
  }

  private Yaml mapping(Event start, int depth) {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    for (Event event = events.next();
        !(event instanceof CollectionEndEvent);
        event = events.next()) {
      if (!(node(event, depth + 1) instanceof Yaml.Scalar key)) {
        throw problem(event, "a key must be text; quote it");
      }
      if (key.isPlain() && key.text().equals("<<")) {
        throw problem(
            event, "GitHub Actions has anchors but no merge key (<<); write the keys out");
      }
      if (entries.put(key.text(), node(events.next(), depth + 1)) != null) {
        throw problem(event, "the key \"" + key.text() + "\" is given twice; remove one");
      }
    }
    return new Yaml.Mapping(entries, line(start.getStartMark()));
  }

  private void grow(Event event, long by, int depth) {
    size += by;
    deepest = Math.max(deepest, depth);
    if (depth > MOST_DEPTH) {
      throw problem(event, "nested deeper than the limit of " + MOST_DEPTH + " levels; flatten it");
    }
    if (size > MOST_EXPANDED) {
      throw problem(event, "larger than the limit of 4 MiB with its aliases expanded; use fewer");
    }
  }

  private BadInputException problem(Event event, String what) {
    return new BadInputException(file + ":" + line(event.getStartMark()) + ": " + what);
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(1);
  }

  /** A data file that comes with Furlong, beside a class. */
  public static Yaml resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
      return read(name, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
