package furlong.workflow.expression;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import furlong.support.input.Json;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * GitHub's operators and functions on certain values. Where its answer is in doubt, there is none.
 */
final class Operations {
  /** Past this, nested calls of {@code format} could grow without end. */
  private static final int LONGEST_TEXT = 21_000;

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|\\}\\}|\\{(\\d{1,3})\\}");

  private Operations() {}

  static @Nullable JsonNode apply(String name, List<JsonNode> arguments) {
    if (name.equals("contains")
        && arguments.size() == 2
        && arguments.get(0).isArray()
        && arguments.get(1).isValueNode()) {
      return BooleanNode.valueOf(
          arguments.get(0).valueStream().anyMatch(item -> equal(item, arguments.get(1))));
    }
    if (name.equals("tojson") && arguments.size() == 1) {
      JsonNode value = arguments.get(0);
      return new TextNode(value.isNumber() ? text(value) : value.toString());
    }
    if (name.equals("join") && !arguments.isEmpty() && arguments.get(0).isArray()) {
      String between = arguments.size() > 1 ? text(arguments.get(1)) : ",";
      return new TextNode(
          arguments
              .get(0)
              .valueStream()
              .map(Operations::text)
              .collect(Collectors.joining(between)));
    }
    if (name.matches("[=!]=") && arguments.stream().anyMatch(JsonNode::isValueNode)) {
      return BooleanNode.valueOf(equal(arguments.get(0), arguments.get(1)) == name.equals("=="));
    }
    if (arguments.isEmpty() || arguments.stream().anyMatch(JsonNode::isContainerNode)) {
      return null;
    }
    JsonNode first = arguments.get(0);
    JsonNode last = arguments.get(arguments.size() - 1);
    if (name.equals("format")) {
      return format(text(first), arguments.subList(1, arguments.size()));
    }
    return switch (name + "/" + arguments.size()) {
      case "</2" -> ordered(first, last, order -> order < 0);
      case "<=/2" -> ordered(first, last, order -> order <= 0);
      case ">/2" -> ordered(first, last, order -> order > 0);
      case ">=/2" -> ordered(first, last, order -> order >= 0);
      case "contains/2" -> BooleanNode.valueOf(folded(first).contains(folded(last)));
      case "startswith/2" -> BooleanNode.valueOf(folded(first).startsWith(folded(last)));
      case "endswith/2" -> BooleanNode.valueOf(folded(first).endsWith(folded(last)));
      case "fromjson/1" -> parse(text(first));
      default -> null;
    };
  }

  static boolean truthy(JsonNode value) {
    if (value.isTextual()) {
      return !value.asText().isEmpty();
    }
    return value.isContainerNode() || Math.abs(number(value)) > 0;
  }

  static String text(JsonNode value) {
    if (value.isNumber() && Math.abs(value.asDouble()) < 1e15 && value.asDouble() % 1 == 0) {
      return Long.toString(value.asLong());
    }
    return value.isNull() ? "" : value.asText();
  }

  static double number(JsonNode value) {
    if (!value.isTextual()) {
      return value.isContainerNode() ? Double.NaN : value.asDouble();
    }
    String text = value.asText().strip();
    if (text.matches("[-+]?0x\\p{XDigit}+")) {
      return new BigInteger(text.replace("0x", ""), 16).doubleValue();
    }
    return text.isEmpty()
        ? 0
        : DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** Strings ignore case, and values of different types are compared as numbers. */
  private static boolean equal(JsonNode left, JsonNode right) {
    return (left.isTextual() && right.isTextual())
        ? left.asText().equalsIgnoreCase(right.asText())
        : number(left) == number(right);
  }

  private static JsonNode ordered(JsonNode left, JsonNode right, DoublePredicate holds) {
    return BooleanNode.valueOf(
        holds.test(
            left.isTextual() && right.isTextual()
                ? left.asText().compareToIgnoreCase(right.asText())
                : number(left) - number(right)));
  }

  private static String folded(JsonNode value) {
    return text(value).toLowerCase(Locale.ROOT);
  }

  private static @Nullable JsonNode format(String pattern, List<JsonNode> arguments) {
    StringBuilder out = new StringBuilder();
    Matcher matcher = PLACEHOLDER.matcher(pattern);
    while (matcher.find()) {
      int index = matcher.group(1) == null ? -1 : Integer.parseInt(matcher.group(1));
      if (index >= arguments.size() || out.length() > LONGEST_TEXT) {
        return null;
      }
      matcher.appendReplacement(
          out,
          Matcher.quoteReplacement(
              index < 0 ? matcher.group().substring(1) : text(arguments.get(index))));
    }
    return new TextNode(matcher.appendTail(out).toString());
  }

  private static @Nullable JsonNode parse(String json) {
    try {
      JsonNode value = Json.MAPPER.readTree(json);
      return value.isMissingNode() ? null : value;
    } catch (JsonProcessingException | NumberFormatException e) {
      return null;
    }
  }
}
