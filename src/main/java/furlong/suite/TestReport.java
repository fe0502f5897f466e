package furlong.suite;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * Where a test command says which units ran and failed. {@code path} is a glob within the fixture.
 */
public record TestReport(Format format, String path) {
  /** The kinds of report that Furlong reads. */
  public enum Format {
    JUNIT,
    GO_JSON,
    JEST_JSON;

    @JsonValue
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
