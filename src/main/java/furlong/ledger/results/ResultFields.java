package furlong.ledger.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import furlong.support.input.Json;
import furlong.support.input.Problems;
import furlong.support.time.Days;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One object of a result file. Reading a field checks it; what is wrong goes to the problems, and
 * reading goes on.
 */
final class ResultFields {
  private static final BigDecimal GREATEST = BigDecimal.valueOf(1_000_000_000);

  private final JsonNode node;
  private final String where;
  private final Problems problems;

  /** Names repeat in every run, so each is kept once. */
  private final Map<String, String> texts;

  ResultFields(JsonNode node, String where, Problems problems, Map<String, String> texts) {
    this.node = node;
    this.where = where;
    this.problems = problems;
    this.texts = texts;
  }

  void problem(String what) {
    problems.add(where, what);
  }

  boolean has(String name) {
    return node.hasNonNull(name);
  }

  ResultFields required(String name) {
    if (!has(name)) {
      problem("the field \"" + name + "\" is missing; add it");
    }
    return this;
  }

  ResultFields object(String name) {
    JsonNode value = checked(name, JsonNode::isObject, "an object");
    return new ResultFields(
        value == null ? MissingNode.getInstance() : value, where, problems, texts);
  }

  List<ResultFields> objects(String name) {
    JsonNode value = checked(name, JsonNode::isArray, "a list");
    return value == null
        ? List.of()
        : value.valueStream().map(item -> new ResultFields(item, where, problems, texts)).toList();
  }

  String text(String name) {
    return requireNonNullElse(required(name).optionalText(name), "");
  }

  @Nullable String optionalText(String name) {
    JsonNode value = checked(name, JsonNode::isTextual, "text");
    return value == null ? null : texts.computeIfAbsent(value.textValue(), text -> text);
  }

  @Nullable Integer whole(String name, int least) {
    JsonNode value =
        checked(
            name,
            number -> number.canConvertToInt() && number.canConvertToExactIntegral(),
            "a whole number");
    if (value != null && value.intValue() < least) {
      problem("\"" + name + "\" is " + value + "; it must be at least " + least);
      return null;
    }
    return value == null ? null : Integer.valueOf(value.intValue());
  }

  @Nullable Long count(String name) {
    JsonNode value =
        checked(
            name,
            number ->
                number.isIntegralNumber() && number.canConvertToLong() && number.longValue() >= 0,
            "a whole number of 0 or more");
    return value == null ? null : Long.valueOf(value.longValue());
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(bound(name, Boolean.class));
  }

  double figure(String name) {
    JsonNode value =
        checked(
            name,
            number ->
                number.isNumber()
                    && number.doubleValue() >= 0
                    && Double.isFinite(number.doubleValue()),
            "a number of 0 or more");
    return value == null ? 0 : value.doubleValue();
  }

  /** A time or a sum of money. */
  @Nullable BigDecimal amount(String name) {
    JsonNode value = checked(name, JsonNode::isNumber, "a number");
    BigDecimal amount = value == null ? null : value.decimalValue();
    if (amount != null
        && (amount.signum() < 0
            || amount.compareTo(GREATEST) > 0
            || Math.abs(amount.scale()) > 400)) {
      String fault = amount.signum() < 0 ? "negative" : "out of range";
      problem(
          "\""
              + name
              + "\" is "
              + fault
              + " ("
              + amount
              + "); correct it, or leave it out if it was not measured");
      return null;
    }
    return amount;
  }

  @Nullable Duration seconds(String name) {
    BigDecimal seconds = amount(name);
    return seconds == null
        ? null
        : Duration.ofNanos(
            seconds.movePointRight(9).setScale(0, RoundingMode.HALF_EVEN).longValue());
  }

  @Nullable LocalDate day(String name) {
    String text = optionalText(name);
    Optional<LocalDate> day = text == null ? Optional.empty() : Days.parse(text);
    if (text != null && day.isEmpty()) {
      problem(Days.problem(text));
    }
    return day.orElse(null);
  }

  <T> @Nullable T bound(String name, Class<T> type) {
    try {
      return has(name) ? Json.MAPPER.treeToValue(node.get(name), type) : null;
    } catch (JsonProcessingException | DateTimeException e) {
      problem("\"" + name + "\" is not as Furlong writes it; correct it or remove it");
      return null;
    }
  }

  private @Nullable JsonNode checked(String name, Predicate<JsonNode> test, String kind) {
    JsonNode value = node.get(name);
    if (value == null || value.isNull()) {
      return null;
    }
    if (!test.test(value)) {
      problem("\"" + name + "\" must be " + kind);
      return null;
    }
    return value;
  }
}
