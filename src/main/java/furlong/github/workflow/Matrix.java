package furlong.github.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.workflow.expression.PartialValue;
import furlong.support.input.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Expands a matrix into its legs, by GitHub's rules for {@code exclude} and {@code include}. */
final class Matrix {
  /** GitHub allows 256 legs, but counts them after {@code exclude}. */
  private static final int MOST_COMBINATIONS = 4096;

  private Matrix() {}

  /**
   * The {@code matrix} context of each leg; one uncertain value where the run itself makes the
   * matrix.
   */
  static List<PartialValue> legs(PartialValue matrix, String where) {
    JsonNode json = matrix.json();
    if (json == null || !json.isObject()) {
      return List.of(PartialValue.UNKNOWN.fromEvent(matrix.fromEvent()));
    }
    if (json.isEmpty()) {
      return List.of(PartialValue.NULL);
    }
    ObjectNode axes = json.<ObjectNode>deepCopy().remove(List.of("include", "exclude"));
    List<ObjectNode> original = product(axes, where);
    original.removeIf(
        leg -> json.path("exclude").valueStream().anyMatch(unwanted -> matches(leg, unwanted)));
    List<JsonNode> legs = new ArrayList<>(original);
    for (JsonNode extra : json.path("include")) {
      List<ObjectNode> extended =
          original.stream()
              .filter(
                  leg ->
                      extra
                          .propertyStream()
                          .allMatch(
                              entry ->
                                  !axes.has(entry.getKey())
                                      || matches(leg.path(entry.getKey()), entry.getValue())))
              .toList();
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
    return legs.stream().map(leg -> PartialValue.of(leg).fromEvent(matrix.fromEvent())).toList();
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
        axis.getValue()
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
        : value.equals(pattern);
  }
}
