package furlong.machines.shell;

import furlong.batch.plan.ComparedCommands;
import furlong.suite.ResultCaches;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The variables that make build tools fit to be measured in many rounds. */
final class ToolSettings {
  private static final String GOFLAGS = "GOFLAGS";

  /**
   * Go runs each benchmark for a second. Many short rounds tell more than a long one, since the two
   * runs of a pair then meet the same machine. The user's own -benchtime comes later, and wins.
   */
  private static final String SHORT_BENCHMARKS = "-benchtime=20ms ";

  private ToolSettings() {}

  /** Bash that adds to the machine's own values of those variables. It holds no line feed. */
  static String exports(ComparedCommands commands, String line, Session session)
      throws IOException, InterruptedException {
    Map<String, String> values = new TreeMap<>();
    if (commands.resultCachesOff()) {
      Map<String, String> inherited =
          ResultCaches.variables(Map.of()).keySet().stream()
              .collect(Collectors.toMap(name -> name, name -> "${" + name + "-}"));
      values.putAll(ResultCaches.variables(inherited));
    }
    if (commands.figures() != null && ComparedCommands.runsGoBenchmarks(line)) {
      values.put(GOFLAGS, SHORT_BENCHMARKS + values.getOrDefault(GOFLAGS, "${GOFLAGS-}"));
    }
    return values.isEmpty()
        ? ""
        : "GOFLAGS=${GOFLAGS:-"
            + Words.quote(storedGoFlags(session))
            + "}; "
            + values.entrySet().stream()
                .map(each -> "export " + each.getKey() + "=\"" + each.getValue() + "\"; ")
                .collect(Collectors.joining());
  }

  /** The flags from {@code go env -w}, which Go ignores once the variable is set. */
  private static String storedGoFlags(Session session) throws IOException, InterruptedException {
    String file = session.workDirectory() + "/goflags";
    String script = "mkdir -p \"${1%/*}\"; GOFLAGS= go env GOFLAGS >\"$1\"";
    session.shell(
        List.of("bash", "-c", script, "furlong", file),
        "/",
        OutputStream.nullOutputStream(),
        Duration.ofMinutes(1));
    return session.read(file).strip().replace('\n', ' ');
  }
}
