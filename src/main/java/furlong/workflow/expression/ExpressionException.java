package furlong.workflow.expression;

/** An expression that GitHub would not read either, or that is past a limit. */
public final class ExpressionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ExpressionException(String message) {
    super(message);
  }
}
