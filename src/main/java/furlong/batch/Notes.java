package furlong.batch;

import java.io.IOException;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a driver must remember through a crash. A note is on disk when {@code put} returns; any
 * thread may call.
 */
public interface Notes {
  /** The value of a note whose name begins so is a caveat in the batch's results. */
  String CAVEAT = "caveat/";

  /** No further attempt is started on the arm whose name follows this in a note's. */
  String GIVEN_UP = "given-up/";

  void put(String name, String value) throws IOException;

  void remove(String name) throws IOException;

  /** The notes whose names begin with the prefix. */
  SortedMap<String, String> startingWith(String prefix);

  Optional<String> get(String name);
}
