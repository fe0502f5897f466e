package furlong.batch.journal;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.batch.plan.CostLimit;
import furlong.model.Measurement;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The journal stores the model's own records, so renaming a component would change the format. This
 * test fills every component of every kind of event, and holds the keys that come out to a list.
 */
public class JournalFormatTest {
  private static final Set<String> KIND_KEYS = Set.of("event", "is", "verb");

  private static final Map<Class<?>, Object> VALUES =
      Map.ofEntries(
          entry(String.class, "*"),
          entry(boolean.class, true),
          entry(Boolean.class, true),
          entry(int.class, 1),
          entry(Integer.class, 1),
          entry(long.class, 1L),
          entry(Long.class, 1L),
          entry(double.class, 0.5),
          entry(BigDecimal.class, BigDecimal.TEN),
          entry(Duration.class, Duration.ofSeconds(1)),
          entry(Instant.class, Instant.EPOCH),
          entry(LocalDate.class, LocalDate.EPOCH),
          entry(CostLimit.class, CostLimit.parse("1USD,2EUR")));

  /**
   * Only add to this list. For a component that you rename, add a mix-in to {@link JournalFormat}.
   */
  private static final Path KEYS = Path.of("src/test/resources/journal-keys.txt");

  public static List<Measurement> throughAJournal(Measurement measurement) throws IOException {
    String line =
        JournalFormat.MAPPER.writeValueAsString(new Event.Finished("key", List.of(measurement)));
    return ((Event.Finished) JournalFormat.read(line)).measurements();
  }

  @Test
  void storedKeysAndWordsNeverChange() throws IOException {
    Map<String, Set<String>> keys = new TreeMap<>();
    examples(Event.class)
        .forEach(event -> collect("", JournalFormat.MAPPER.valueToTree(event), keys));

    assertThat(
            keys.entrySet().stream()
                .map(
                    object ->
                        (object.getKey() + ": " + String.join(" ", object.getValue())).strip()))
        .containsExactlyElementsOf(Files.readAllLines(KEYS));
  }

  @Test
  void everyStoredKeyIsReadBack() throws IOException {
    for (Object event : examples(Event.class)) {
      String line = JournalFormat.MAPPER.writeValueAsString(event);

      assertThat(JournalFormat.MAPPER.writeValueAsString(JournalFormat.read(line))).isEqualTo(line);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"design", "label", "kind", "rounding", "outcome", "times", "slot", "usd"})
  void aLineThatLacksANeededValueIsRefused(String key) throws IOException {
    JsonNode event =
        examples(Event.class).stream()
            .<JsonNode>map(JournalFormat.MAPPER::valueToTree)
            .filter(tree -> tree.findParent(key) != null)
            .findFirst()
            .orElseThrow();
    ((ObjectNode) event.findParent(key)).remove(key);
    String line = JournalFormat.MAPPER.writeValueAsString(event);

    assertThatThrownBy(() -> JournalFormat.read(line))
        .isInstanceOfAny(IllegalArgumentException.class, JsonProcessingException.class);
  }

  /** Gathers each object's keys, and the words that an enum's constants are stored as, by path. */
  private static void collect(String path, JsonNode node, Map<String, Set<String>> keys) {
    if (node.isArray()) {
      node.forEach(item -> collect(path, item, keys));
    } else if (node.isTextual() && node.asText().matches("[A-Za-z_-]+")) {
      keys.computeIfAbsent(path + " is one of", none -> new TreeSet<>()).add(node.asText());
    } else if (node.isObject()) {
      String kind =
          KIND_KEYS.stream()
              .filter(node::has)
              .map(key -> "[" + key + "=" + node.get(key).asText() + "]")
              .collect(Collectors.joining());
      Set<String> own = keys.computeIfAbsent(path + kind, none -> new TreeSet<>());
      node.forEachEntry(
          (key, value) -> {
            if (!KIND_KEYS.contains(key)) {
              own.add(key);
              collect(path + kind + "." + key, value, keys);
            }
          });
    }
  }

  /** Enough values of the type to hold each of its subtypes and constants, with nothing null. */
  private static List<?> examples(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      List<?> values = examples(arguments[arguments.length - 1]);
      return generic.getRawType() == List.class
          ? values.stream().map(List::of).toList()
          : examples(arguments[0]).stream()
              .flatMap(key -> values.stream().map(value -> Map.of(key, value)))
              .toList();
    }
    Class<?> plain = (Class<?>) type;
    if (VALUES.containsKey(plain)) {
      return List.of(VALUES.get(plain));
    } else if (plain.isEnum()) {
      return List.of(plain.getEnumConstants());
    } else if (plain.isSealed()) {
      return Stream.of(plain.getPermittedSubclasses())
          .flatMap(kind -> examples(kind).stream())
          .toList();
    }
    List<? extends List<?>> parts =
        Stream.of(plain.getRecordComponents())
            .map(part -> examples(part.getGenericType()))
            .toList();
    return IntStream.range(0, parts.stream().mapToInt(List::size).max().orElse(1))
        .mapToObj(
            i -> construct(plain, parts.stream().map(part -> part.get(i % part.size())).toArray()))
        .toList();
  }

  private static Object construct(Class<?> record, Object[] components) {
    Class<?>[] types =
        Stream.of(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return record.getConstructor(types).newInstance(components);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + record, e);
    }
  }
}
