package furlong.output;

import java.util.Locale;

/** The forms that a report can take. */
public enum Format {
  TABLE,
  JSON,
  MARKDOWN,
  CSV,
  HTML;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
