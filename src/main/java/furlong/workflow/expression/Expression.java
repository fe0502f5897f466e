package furlong.workflow.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;

/**
 * What stands between the braces of a workflow's expression. A context's name is in lower case.
 * Keys and functions are as they were spelt, though GitHub ignores their case too.
 */
sealed interface Expression {
  /** The expressions directly inside this one. */
  default List<Expression> operands() {
    return List.of();
  }

  record Literal(JsonNode value) implements Expression {}

  /** The {@code *} of {@code needs.*.result}. */
  record Every() implements Expression {}

  /** A context and the keys that follow it, as in {@code matrix.os} or {@code secrets['A']}. */
  record Reference(String context, List<Expression> operands) implements Expression {}

  /** A key of something that is no context: the operands are the value and the key. */
  record Member(List<Expression> operands) implements Expression {}

  /** A function or an operator. */
  record Call(String name, List<Expression> operands) implements Expression {
    String function() {
      return name.toLowerCase(Locale.ROOT);
    }
  }
}
