package furlong.workflow.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes a tree out, with no anchors and no comments: what was examined is exactly what runs. */
public final class YamlWriter {
  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setSplitLines(false)
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .build();

  private YamlWriter() {}

  public static String write(Yaml root) {
    List<Event> events = new ArrayList<>();
    events.add(new StreamStartEvent());
    events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
    add(root, events);
    events.add(new DocumentEndEvent(false));
    events.add(new StreamEndEvent());
    return new Present(SETTINGS).emitToString(events.iterator());
  }

  private static void add(Yaml value, List<Event> events) {
    if (value instanceof Yaml.Scalar scalar) {
      events.add(
          new ScalarEvent(
              Optional.empty(),
              Optional.empty(),
              new ImplicitTuple(true, true),
              scalar.text(),
              scalar.style()));
    } else if (value instanceof Yaml.Sequence) {
      boolean words = value.items().stream().allMatch(item -> item.text().matches("\\w[\\w./-]*"));
      events.add(
          new SequenceStartEvent(
              Optional.empty(), Optional.empty(), true, words ? FlowStyle.FLOW : FlowStyle.BLOCK));
      value.items().forEach(item -> add(item, events));
      events.add(new SequenceEndEvent());
    } else {
      events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
      value
          .entries()
          .forEach(
              (key, entry) -> {
                add(Yaml.of(key), events);
                add(entry, events);
              });
      events.add(new MappingEndEvent());
    }
  }
}
