package furlong.ledger;

import java.io.IOException;

/**
 * Well-formed JSON that is no valid record. The message is the cause alone; the reader adds the
 * place.
 */
final class InvalidRecordException extends IOException {
  private static final long serialVersionUID = 1L;

  InvalidRecordException(String cause) {
    super(cause);
  }
}
