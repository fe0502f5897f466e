package furlong.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Reads the JSON reports of Go and Jest. */
final class JsonReports {
  private static final Pattern CACHED = Pattern.compile("ok\\s+\\S+\\s+\\(cached\\).*\\s*");

  private JsonReports() {}

  /** Reads the events of {@code go test -json}. The unit is a package. */
  static void readGo(InputStream in, TestResults units) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    Set<String> cached = new HashSet<>();
    boolean anyText = false;
    boolean anyEvent = false;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      anyText |= !line.isBlank();
      // Downloads and some build errors are plain lines among the events.
      if (line.startsWith("{")) {
        JsonNode event = Json.MAPPER.readTree(line);
        anyEvent |= event.has("Action");
        if (event.has("Package") && !event.has("Test")) {
          packageEvent(event, cached, units);
        }
      }
    }
    if (anyText && !anyEvent) {
      throw new BadInputException("it holds no event of go test -json");
    }
  }

  /** A cached package replays its tests' events; only its summary line tells. */
  private static void packageEvent(JsonNode event, Set<String> cached, TestResults units) {
    String unit = event.path("Package").asText();
    String action = event.path("Action").asText();
    if (CACHED.matcher(event.path("Output").asText()).matches()) {
      cached.add(unit);
    } else if (action.equals("pass") && cached.remove(unit)) {
      units.replayed().add(unit);
    } else if (action.equals("pass") || action.equals("fail")) {
      units.add(unit, action.equals("fail"));
    }
  }

  /** Reads the output of {@code jest --json}, which Vitest writes too. The unit is a test file. */
  static void readJest(InputStream in, UnaryOperator<String> naming, TestResults units)
      throws IOException {
    JsonNode files = Json.MAPPER.readTree(in).path("testResults");
    if (!files.isArray()) {
      throw new BadInputException("it has no list \"testResults\"");
    }
    for (JsonNode file : files) {
      if (!file.path("name").isTextual() || !file.path("status").isTextual()) {
        throw new BadInputException("an item of \"testResults\" lacks its \"name\" or \"status\"");
      }
      String status = file.path("status").asText();
      if (!status.equals("skipped") && !status.equals("pending")) {
        units.add(naming.apply(file.path("name").asText()), status.equals("failed"));
      }
    }
  }
}
