package furlong.workflow.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes an expression as its source, with no more parentheses than it needs. */
final class Printer {
  private static final int TIGHTEST = Parser.OPERATORS.size();

  private Printer() {}

  static String print(Expression expression) {
    List<Expression> operands = expression.operands();
    if (expression instanceof Expression.Literal literal) {
      return literal(literal.value());
    } else if (expression instanceof Expression.Reference reference) {
      return reference.context()
          + operands.stream().map(Printer::key).collect(Collectors.joining());
    } else if (expression instanceof Expression.Member) {
      return operand(operands.get(0), TIGHTEST + 1) + key(operands.get(1));
    } else if (expression instanceof Expression.Call call) {
      int level = level(call);
      if (level < TIGHTEST) {
        return operand(operands.get(0), level)
            + " "
            + call.name()
            + " "
            + operand(operands.get(1), level + 1);
      }
      return level == TIGHTEST
          ? "!" + operand(operands.get(0), level)
          : operands.stream()
              .map(Printer::print)
              .collect(Collectors.joining(", ", call.name() + "(", ")"));
    }
    return "*";
  }

  private static String literal(JsonNode value) {
    if (value.isContainerNode()) {
      return "fromJSON(" + Template.quote(value.toString()) + ")";
    }
    return value.isTextual()
        ? Template.quote(value.asText())
        : value.isNull() ? "null" : Operations.text(value);
  }

  private static String key(Expression key) {
    if (key instanceof Expression.Literal name
        && name.value().isTextual()
        && name.value().asText().matches("[A-Za-z_][\\w-]*")) {
      return "." + name.value().asText();
    }
    return key instanceof Expression.Every ? ".*" : "[" + print(key) + "]";
  }

  private static String operand(Expression operand, int level) {
    return level(operand) < level ? "(" + print(operand) + ")" : print(operand);
  }

  /** How tightly it binds: the binary operators, then {@code !}, then all else. */
  private static int level(Expression expression) {
    String name = expression instanceof Expression.Call call ? call.name() : "";
    return IntStream.range(0, TIGHTEST)
        .filter(level -> Parser.OPERATORS.get(level).contains(name))
        .findFirst()
        .orElse(name.equals("!") ? TIGHTEST : TIGHTEST + 1);
  }
}
