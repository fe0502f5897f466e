package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One answer of the API. A body that is empty or not JSON is a missing node. */
record ApiResponse(URI address, int status, HttpHeaders headers, JsonNode body) {
  private static final Pattern NEXT = Pattern.compile("<([^>\\s]+)>\\s*;\\s*rel=\"next\"");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,12}");

  boolean succeeded() {
    return status / 100 == 2;
  }

  String message() {
    return body.path("message").asText("");
  }

  Optional<String> header(String name) {
    return headers.firstValue(name);
  }

  Optional<Long> number(String header) {
    return header(header).filter(DIGITS.asMatchPredicate()).map(Long::valueOf);
  }

  Optional<URI> nextPage() {
    return header("link")
        .map(NEXT::matcher)
        .filter(Matcher::find)
        .map(link -> address.resolve(link.group(1)));
  }

  /** GitHub's clock when it answered. */
  Optional<Instant> date() {
    try {
      return header("date")
          .map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
