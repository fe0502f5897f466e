package furlong.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Expands a matrix into its legs, by GitHub's rules for {@code exclude} and {@code include}. */
public final class Matrix {
  /** GitHub allows 256 legs, but counts them after {@code exclude}. */
  private static final int MOST_COMBINATIONS = 4096;

  private static final JsonNode UNKNOWN = new POJONode(Yaml.Mapping.EMPTY);

  private static final Pattern SHARD = Pattern.compile("(\\d{1,3})(/\\d+)?");

  private Matrix() {}

  /**
   * A job's matrix as far as the scope tells it, with a POJO node for each part that it does not.
   */
  public static JsonNode of(Yaml job, Scope scope) {
    JsonNode strategy = scope.partly(job.get("strategy"));
    return strategy.isPojo()
        ? strategy
        : strategy.has("matrix") ? strategy.get("matrix") : Json.MAPPER.createObjectNode();
  }

  /**
   * The {@code matrix} context of each leg. What only the run can tell is a POJO node: a value, an
   * axis as if it had one value, or a whole leg that stands for any number.
   */
  public static List<JsonNode> legs(JsonNode matrix, String where) {
    if (!matrix.isObject()) {
      return List.of(matrix.isPojo() ? matrix : UNKNOWN);
    }
    if (matrix.isEmpty()) {
      return List.of(matrix);
    }
    ObjectNode axes = axes(matrix);
    List<ObjectNode> original = combinations(matrix, where);
    List<JsonNode> legs = new ArrayList<>(original);
    for (JsonNode extra : matrix.path("include")) {
      List<ObjectNode> extended =
          original.stream().filter(leg -> extendsLeg(extra, leg, axes)).toList();
      extended.forEach(
          leg ->
              extra
                  .propertyStream()
                  .filter(entry -> !axes.has(entry.getKey()))
                  .forEach(entry -> leg.set(entry.getKey(), entry.getValue())));
      if (extended.isEmpty()) {
        legs.add(extra);
      }
    }
    if (matrix.path("include").isPojo() && legs.isEmpty()) {
      legs.add(UNKNOWN);
    }
    return legs;
  }

  /** Whether only the run can tell how many legs there are. */
  public static boolean isComputed(JsonNode matrix) {
    return !matrix.isObject() || matrix.valueStream().anyMatch(JsonNode::isPojo);
  }

  /**
   * A matrix with only these of its legs. It keeps its shape where it can, since GitHub names a leg
   * by its axes.
   */
  public static JsonNode keeping(JsonNode matrix, List<JsonNode> kept, String where) {
    ObjectNode axes = axes(matrix);
    List<ObjectNode> all = combinations(matrix, where);
    // The legs begin with the combinations, in their order.
    List<JsonNode> legs = legs(matrix, where);
    Set<JsonNode> wanted = new HashSet<>(kept);
    List<ObjectNode> staying =
        IntStream.range(0, all.size())
            .filter(i -> wanted.contains(legs.get(i)))
            .mapToObj(all::get)
            .toList();
    ObjectNode smaller = axes.objectNode();
    for (Map.Entry<String, JsonNode> axis :
        staying.isEmpty() ? Set.<Map.Entry<String, JsonNode>>of() : axes.properties()) {
      Set<JsonNode> used =
          staying.stream().map(leg -> leg.path(axis.getKey())).collect(Collectors.toSet());
      smaller.set(
          axis.getKey(),
          axis.getValue().isArray()
              ? list(axis.getValue().valueStream().filter(used::contains))
              : axis.getValue());
    }
    List<ObjectNode> product = product(smaller, where);
    ArrayNode exclude =
        list(
            matrix
                .path("exclude")
                .valueStream()
                .filter(unwanted -> product.stream().anyMatch(leg -> mayMatch(leg, unwanted))));
    product.stream()
        .filter(leg -> all.contains(leg) && !staying.contains(leg))
        .forEach(exclude::add);
    ArrayNode include =
        list(
            matrix
                .path("include")
                .valueStream()
                .filter(
                    extra ->
                        wanted.contains(extra)
                            || staying.stream().anyMatch(leg -> extendsLeg(extra, leg, axes))));
    for (Map.Entry<String, ArrayNode> part :
        List.of(Map.entry("exclude", exclude), Map.entry("include", include))) {
      JsonNode value =
          matrix.path(part.getKey()).isPojo() ? matrix.path(part.getKey()) : part.getValue();
      if (value.isPojo() || !value.isEmpty()) {
        smaller.set(part.getKey(), value);
      }
    }
    return isComputed(matrix) || legs(smaller, where).equals(kept)
        ? smaller
        : axes.objectNode().set("include", list(kept.stream()));
  }

  private static boolean mayMatch(JsonNode leg, JsonNode pattern) {
    return pattern
        .propertyStream()
        .allMatch(
            entry ->
                entry.getValue().isPojo()
                    || leg.path(entry.getKey()).isPojo()
                    || matches(leg.path(entry.getKey()), entry.getValue()));
  }

  private static ArrayNode list(Stream<? extends JsonNode> items) {
    return Json.MAPPER.createArrayNode().addAll(items.toList());
  }

  private static ObjectNode axes(JsonNode matrix) {
    return matrix.<ObjectNode>deepCopy().remove(List.of("include", "exclude"));
  }

  private static List<ObjectNode> combinations(JsonNode matrix, String where) {
    List<ObjectNode> legs = product(axes(matrix), where);
    legs.removeIf(
        leg -> matrix.path("exclude").valueStream().anyMatch(unwanted -> matches(leg, unwanted)));
    return legs;
  }

  private static boolean extendsLeg(JsonNode extra, JsonNode leg, JsonNode axes) {
    return extra.isObject()
        && extra
            .propertyStream()
            .allMatch(
                entry ->
                    !axes.has(entry.getKey())
                        || matches(leg.path(entry.getKey()), entry.getValue()));
  }

  private static List<ObjectNode> product(ObjectNode axes, String where) {
    List<ObjectNode> legs =
        new ArrayList<>(axes.isEmpty() ? List.of() : List.of(axes.objectNode()));
    for (Map.Entry<String, JsonNode> axis : axes.properties()) {
      if ((long) legs.size() * axis.getValue().size() > MOST_COMBINATIONS) {
        throw new BadInputException(
            where
                + ": the matrix has more than the limit of "
                + MOST_COMBINATIONS
                + " combinations; make it smaller");
      }
      List<ObjectNode> longer = new ArrayList<>();
      for (ObjectNode leg : legs) {
        (axis.getValue().isArray() ? axis.getValue() : List.of(axis.getValue()))
            .forEach(
                value ->
                    longer.add(
                        axes.objectNode().<ObjectNode>setAll(leg).set(axis.getKey(), value)));
      }
      legs = longer;
    }
    return legs;
  }

  /** A pattern need give only some of an object's keys. */
  private static boolean matches(JsonNode value, JsonNode pattern) {
    return pattern.isObject()
        ? pattern
            .propertyStream()
            .allMatch(entry -> matches(value.path(entry.getKey()), entry.getValue()))
        : value.equals(pattern)
            || (value.isNumber() && pattern.isNumber() && value.asDouble() == pattern.asDouble());
  }

  /** Whether the values count up from 0 or 1, as those of shards do. */
  public static boolean countsUp(Collection<String> values) {
    IntSummaryStatistics numbers =
        values.stream()
            .map(SHARD::matcher)
            .filter(Matcher::matches)
            .mapToInt(number -> Integer.parseInt(number.group(1)))
            .distinct()
            .summaryStatistics();
    return numbers.getCount() == values.size()
        && numbers.getMin() <= 1
        && numbers.getMax() - numbers.getMin() + 1 == values.size();
  }

  /** The axes that the file spells out as lists of plain values, each with those values. */
  public static Map<String, List<String>> plainAxes(Job job) {
    Map<String, List<String>> axes = new LinkedHashMap<>();
    job.yaml()
        .get("strategy")
        .get("matrix")
        .entries()
        .forEach(
            (axis, values) -> {
              if (values instanceof Yaml.Sequence
                  && values.texts().size() == values.items().size()
                  && !values.texts().toString().contains("${{")) {
                axes.put(axis, JobName.texts(job.matrix().path(axis).valueStream()));
              }
            });
    return axes;
  }
}
