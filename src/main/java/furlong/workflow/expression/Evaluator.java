package furlong.workflow.expression;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Evaluates as far as is certain, and follows what is settled. */
final class Evaluator {
  private Evaluator() {}

  static PartialValue evaluate(Expression expression, Contexts contexts) {
    if (expression instanceof Expression.Literal literal) {
      return PartialValue.of(literal.value());
    }
    List<PartialValue> operands = new ArrayList<>();
    for (Expression operand : expression.operands()) {
      operands.add(evaluate(operand, contexts));
    }
    int every = expression.operands().indexOf(new Expression.Every());
    if (expression instanceof Expression.Reference reference) {
      return select(operands, every, keys -> contexts.lookUp(reference.context(), keys));
    } else if (expression instanceof Expression.Member member) {
      // The keys after a filter apply to each of its items.
      return filters(member.operands().get(0))
          ? ofEach(operands.get(0), operands.subList(1, 2))
          : select(operands.subList(1, 2), every - 1, operands.get(0)::at);
    } else if (expression instanceof Expression.Call call) {
      return operands.isEmpty()
          ? contexts.lookUp(Contexts.STATUS, List.of(call.function()))
          : call(call.function(), operands);
    }
    return PartialValue.UNKNOWN;
  }

  private static boolean filters(Expression expression) {
    return expression instanceof Expression.Member
        && (expression.operands().get(1) instanceof Expression.Every
            || filters(expression.operands().get(0)));
  }

  /**
   * Follows the keys as far as they are certain.
   *
   * @param every which of them is the first {@code *}; negative if none is
   */
  private static PartialValue select(
      List<PartialValue> keys, int every, Function<List<String>, PartialValue> source) {
    List<String> certain = names(keys);
    PartialValue found = source.apply(certain).settled(anySettled(keys));
    if (certain.size() == keys.size()) {
      return found;
    } else if (certain.size() == every) {
      return ofEach(found, keys.subList(every + 1, keys.size()));
    }
    boolean nothingThere = found.json() != null && found.json().isEmpty();
    return (nothingThere ? PartialValue.NULL : PartialValue.UNKNOWN).settled(found.settled());
  }

  private static PartialValue ofEach(PartialValue items, List<PartialValue> keys) {
    List<String> names = names(keys);
    if (items.json() == null || (names.size() < keys.size() && !items.json().isEmpty())) {
      return PartialValue.UNKNOWN.settled(items.settled());
    }
    ArrayNode found = JsonNodeFactory.instance.arrayNode();
    for (JsonNode item : items.json()) {
      JsonNode value = requireNonNull(PartialValue.of(item).at(names).json());
      if (!value.isNull()) {
        found.add(value);
      }
    }
    return PartialValue.of(found).settled(items.settled() || anySettled(keys));
  }

  private static List<String> names(List<PartialValue> keys) {
    return keys.stream()
        .takeWhile(key -> key.json() != null)
        .map(key -> Operations.text(requireNonNull(key.json())).toLowerCase(Locale.ROOT))
        .toList();
  }

  private static PartialValue call(String name, List<PartialValue> operands) {
    boolean settled = anySettled(operands);
    if (name.equals("&&") || name.equals("||")) {
      PartialValue left = operands.get(0);
      PartialValue right = operands.get(1);
      boolean and = name.equals("&&");
      if (left.mayBeTrue() && left.json() == null) {
        return new PartialValue(null, !and || right.mayBeTrue(), settled);
      }
      return left.mayBeTrue() == and ? right.settled(settled) : left;
    }
    if (name.equals("case") && operands.size() % 2 == 1) {
      return choose(operands).settled(settled);
    }
    JsonNode result = null;
    if (name.equals("!")) {
      PartialValue operand = operands.get(0);
      result =
          operand.mayBeTrue() && operand.json() == null
              ? null
              : BooleanNode.valueOf(!operand.mayBeTrue());
    } else if (operands.stream().allMatch(operand -> operand.json() != null)) {
      result =
          Operations.apply(
              name, operands.stream().map(operand -> requireNonNull(operand.json())).toList());
    }
    return (result == null ? PartialValue.UNKNOWN : PartialValue.of(result)).settled(settled);
  }

  /** The value after the first condition that holds, or else the last. */
  private static PartialValue choose(List<PartialValue> operands) {
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (operands.get(i).mayBeTrue()) {
        return operands.get(i).json() == null ? PartialValue.UNKNOWN : operands.get(i + 1);
      }
    }
    return operands.get(operands.size() - 1);
  }

  private static boolean anySettled(List<PartialValue> values) {
    return values.stream().anyMatch(PartialValue::settled);
  }
}
