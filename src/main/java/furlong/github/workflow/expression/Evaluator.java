package furlong.github.workflow.expression;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Evaluates as far as is certain, and follows what depends on the event. */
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
    if (expression instanceof Expression.Reference reference) {
      return select(operands, keys -> contexts.lookUp(reference.context(), keys));
    } else if (expression instanceof Expression.Member) {
      return select(operands.subList(1, 2), operands.get(0)::at);
    } else if (expression instanceof Expression.Call call) {
      return call(call.name(), operands);
    }
    return PartialValue.UNKNOWN;
  }

  /**
   * Follows the keys as far as they are certain. An uncertain one is asked for as {@code *}, to
   * learn where the value comes from.
   */
  private static PartialValue select(
      List<PartialValue> keys, Function<List<String>, PartialValue> source) {
    List<String> names =
        keys.stream()
            .map(
                key ->
                    key.json() == null ? "*" : Operations.text(key.json()).toLowerCase(Locale.ROOT))
            .toList();
    int certain = (int) keys.stream().takeWhile(key -> key.json() != null).count();
    PartialValue found = source.apply(names.subList(0, certain));
    boolean nothingThere = found.json() != null && found.json().isNull();
    return (certain == keys.size() || nothingThere
            ? found
            : PartialValue.UNKNOWN.fromEvent(source.apply(names).fromEvent()))
        .fromEvent(anyFromEvent(keys));
  }

  private static PartialValue call(String name, List<PartialValue> operands) {
    boolean fromEvent = anyFromEvent(operands);
    if (name.equals("&&") || name.equals("||")) {
      PartialValue left = operands.get(0);
      PartialValue right = operands.get(1);
      boolean and = name.equals("&&");
      if (left.mayBeTrue() && left.json() == null) {
        return new PartialValue(null, !and || right.mayBeTrue(), fromEvent);
      }
      return left.mayBeTrue() == and ? right.fromEvent(fromEvent) : left;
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
    return (result == null ? PartialValue.UNKNOWN : PartialValue.of(result)).fromEvent(fromEvent);
  }

  private static boolean anyFromEvent(List<PartialValue> values) {
    return values.stream().anyMatch(PartialValue::fromEvent);
  }
}
