package furlong.ledger;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * JSON, one value at a time. It stands on a value; the caller enters or skips each object and list.
 */
interface Tokens {
  @Nullable JsonToken current();

  /** Moves to the value of the object's next key, and gives the key; null at the object's end. */
  Shape.@Nullable Key nextKey(Shape shape) throws IOException;

  /** Moves to the list's next item; false at its end. */
  boolean nextItem() throws IOException;

  /**
   * The current value as it reads; {@code repeats} says that other records are likely to have it
   * too.
   */
  String text(boolean repeats) throws IOException;

  /** Whether the current whole number has at most 64 bits. */
  boolean fitsLong() throws IOException;

  long integer() throws IOException;

  /** Passes all that the current value holds. */
  void skip() throws IOException;

  /** The keys that lead to the current value, for a message. */
  String path();
}
