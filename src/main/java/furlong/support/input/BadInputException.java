package furlong.support.input;

/**
 * Bad usage or input. The message names the place, the cause and the remedy; the exit code is 2.
 */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
