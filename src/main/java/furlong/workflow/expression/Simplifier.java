package furlong.workflow.expression;

import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.ArrayList;
import java.util.List;

/** Puts constants in place of settled values, and removes what they make pointless. */
final class Simplifier {
  private Simplifier() {}

  /**
   * An expression with the same value, which reads nothing that is settled.
   *
   * @param condition whether only its truth must stay the same
   */
  static Expression simplify(Expression expression, Contexts contexts, boolean condition) {
    PartialValue value = Evaluator.evaluate(expression, contexts);
    if (value.settled() && value.json() != null) {
      return new Expression.Literal(value.json());
    }
    String operator = expression instanceof Expression.Call call ? call.function() : "";
    boolean logical = operator.equals("&&") || operator.equals("||");
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : expression.operands()) {
      operands.add(simplify(operand, contexts, operator.equals("!") || (logical && condition)));
    }
    if (operands.equals(expression.operands())) {
      return expression;
    } else if (expression instanceof Expression.Reference reference) {
      return new Expression.Reference(reference.context(), operands);
    } else if (logical) {
      return logical(operator, operands.get(0), operands.get(1), condition);
    } else if (operator.equals("!") && operands.get(0) instanceof Expression.Literal operand) {
      return new Expression.Literal(BooleanNode.valueOf(!Operations.truthy(operand.value())));
    }
    return expression instanceof Expression.Call call
        ? new Expression.Call(call.name(), operands)
        : new Expression.Member(operands);
  }

  private static Expression logical(
      String operator, Expression left, Expression right, boolean condition) {
    boolean and = operator.equals("&&");
    if (left instanceof Expression.Literal constant) {
      return Operations.truthy(constant.value()) == and ? right : left;
    }
    if (condition && right instanceof Expression.Literal constant) {
      return Operations.truthy(constant.value()) == and ? left : right;
    }
    return and || Evaluator.evaluate(left, Contexts.UNKNOWN).mayBeTrue()
        ? new Expression.Call(operator, List.of(left, right))
        : right;
  }
}
