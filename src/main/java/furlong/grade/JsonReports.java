package furlong.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Reads the JSON reports of Go and Jest. */
final class JsonReports {
  private static final Pattern CACHED = Pattern.compile("ok\\s+\\S+\\s+\\(cached\\).*\\s*");

  private JsonReports() {}

  /** Reads the events of {@code go test -json}. The unit is a package. */
  static void readGo(InputStream in, Tries tries) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    Map<String, PackageRun> running = new HashMap<>();
    boolean anyText = false;
    boolean anyEvent = false;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      anyText |= !line.isBlank();
      // Downloads and some build errors are plain lines among the events.
      if (line.startsWith("{")) {
        JsonNode event = Json.MAPPER.readTree(line);
        anyEvent |= event.has("Action");
        String unit = event.path("Package").asText();
        if (!unit.isEmpty()
            && running.computeIfAbsent(unit, key -> new PackageRun()).take(unit, event, tries)) {
          running.remove(unit);
        }
      }
    }
    if (anyText && !anyEvent) {
      throw new BadInputException("it holds no event of go test -json");
    }
  }

  /** One run of a Go package. {@code gotestsum --rerun-fails} appends more, of single tests. */
  private static final class PackageRun {
    private final Map<String, Boolean> failedByTest = new HashMap<>();
    private boolean cached;

    /** Takes an event, and tells whether it was the last. */
    boolean take(String unit, JsonNode event, Tries tries) {
      String action = event.path("Action").asText();
      boolean failed = action.equals("fail");
      if (!failed && !action.equals("pass")) {
        // A cached package replays its tests' events; only its summary line tells.
        cached |= !event.has("Test") && CACHED.matcher(event.path("Output").asText()).matches();
        return false;
      } else if (event.has("Test")) {
        // Within one run, as with -count=2, a test that passes later has still failed.
        failedByTest.merge(event.path("Test").asText(), failed, Boolean::logicalOr);
        return false;
      }
      if (cached && !failed) {
        tries.addReplayed(unit);
      } else {
        failedByTest.forEach((test, itFailed) -> tries.add(unit, itFailed, test));
        // The package's own failure: its build, a panic or TestMain.
        tries.add(unit, failed && !failedByTest.containsValue(true));
      }
      return true;
    }
  }

  /** Reads the output of {@code jest --json}, which Vitest writes too. The unit is a test file. */
  static void readJest(InputStream in, UnaryOperator<String> naming, Tries tries)
      throws IOException {
    JsonNode report = Json.MAPPER.readTree(in);
    JsonNode files = report.path("testResults");
    if (!files.isArray()) {
      throw new BadInputException("it has no list \"testResults\"");
    }
    // A status already allows for Jest's own retries. A red run that lists a file twice ran it in
    // two projects; otherwise the list was joined from several tries.
    boolean repeatsAreTries = report.path("success").asBoolean(true);
    Set<String> failed = new HashSet<>();
    for (JsonNode file : files) {
      if (!file.path("name").isTextual() || !file.path("status").isTextual()) {
        throw new BadInputException("an item of \"testResults\" lacks its \"name\" or \"status\"");
      }
      String status = file.path("status").asText();
      if (!status.equals("skipped") && !status.equals("pending")) {
        String unit = naming.apply(file.path("name").asText());
        if (status.equals("failed")) {
          failed.add(unit);
        }
        tries.add(unit, repeatsAreTries ? status.equals("failed") : failed.contains(unit));
      }
    }
  }
}
