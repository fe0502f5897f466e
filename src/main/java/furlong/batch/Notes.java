package furlong.batch;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.model.RaceFacts;
import furlong.support.input.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a driver must remember through a crash. A note is on disk when {@code put} returns; any
 * thread may call.
 */
public interface Notes {
  /**
   * A note whose name begins with this prefix is a caveat, and its value goes into the batch's
   * results.
   */
  String CAVEAT = "caveat/";

  /**
   * A note named with this prefix and an arm's name says that no further attempt is started on that
   * arm.
   */
  String GIVEN_UP = "given-up/";

  /** The note that holds a race's {@link furlong.model.RaceFacts} as JSON, for its results. */
  String RACE = "race/facts";

  void put(String name, String value) throws IOException;

  void remove(String name) throws IOException;

  /** The notes whose names begin with the prefix. */
  SortedMap<String, String> startingWith(String prefix);

  Optional<String> get(String name);

  default RaceFacts raceFacts() {
    try {
      return Json.MAPPER.readValue(get(RACE).orElse("{}"), RaceFacts.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
