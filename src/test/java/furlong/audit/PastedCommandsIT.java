package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.audit.example.ExampleRepository;
import furlong.audit.example.MadeUpRun;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.support.process.Words;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes every command out of every format of a report, and runs it in a shell. */
class PastedCommandsIT {
  private static final Pattern IN_TEXT = Pattern.compile("(?m)(?:^ *|: )((?:furlong|git) .*)$");
  private static final Pattern IN_PAGE = Pattern.compile("<code>((?:furlong|git) [^<]*)</code>");

  @TempDir private Path home;
  private Cli user;

  @BeforeEach
  void cloneTheExample() throws IOException, InterruptedException {
    user = new Cli(home).env("HOME", home.toString());
    for (String name : List.of("ci.yml", "lint.yml", "nightly.yml")) {
      try (InputStream in = ExampleRepository.class.getResourceAsStream(name)) {
        user.write(".github/workflows/" + name, new String(in.readAllBytes(), UTF_8));
      }
    }
    user.write("package-lock.json", "{}");
    user.write("src/deep/app.js", "");
    user.git("init", "--quiet", "--initial-branch", "main");
    user.git("remote", "add", "origin", "https://github.com/" + MadeUpRun.REPOSITORY);
    user.git("add", ".");
    user.git("commit", "--quiet", "--message", "Start");
    List<Measurement> records = new ArrayList<>();
    ExampleRepository.history(records::add);
    new Ledger(home.resolve("our ledger's.jsonl"), warning -> {}).append(records);
    // A race needs GitHub, so it goes only as far as its plan.
    user.write(
            "../bin/furlong",
            "#!/bin/sh\n[ $1 = race ] && set -- \"$@\" --dry-run\nexec "
                + Words.join(user.process().command())
                + " \"$@\"\n")
        .toFile()
        .setExecutable(true);
    user.env("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "forecast"})
  void eachCommandRunsInASubdirectory(String report) throws IOException {
    Set<String> commands =
        commands(report, "--store", home.resolve("our ledger's.jsonl").toString());
    assertThat(commands).anyMatch(command -> command.contains("furlong race"));
    Path workflow = user.path(".github/workflows/ci.yml");
    user.in(user.path("src/deep"));
    for (String command : commands) {
      if (command.startsWith("git diff")) {
        Files.writeString(
            workflow, Files.readString(workflow).replace("npm ci", "npm ci --no-audit"));
      }
      user.exec("bash", "-o", "pipefail", "-c", command).succeeds();
      if (command.endsWith("apply")) {
        assertThat(user.git("diff", "--name-only")).as(command).contains(".github/workflows/");
      }
      user.git("reset", "--quiet", "--hard");
    }
  }

  @Test
  void theExamplesCommandsNeedNoCheckout() throws IOException {
    user.in(Files.createDirectory(home.resolve("empty")));
    Set<String> commands = commands("audit", "--example");
    assertThat(commands).isNotEmpty();
    commands.forEach(command -> user.exec("bash", "-c", command).succeeds());
  }

  private Set<String> commands(String... arguments) {
    Set<String> commands = new TreeSet<>();
    for (String format : List.of("table", "markdown", "html")) {
      String report =
          user.run(
                  Stream.concat(Stream.of(arguments), Stream.of("--format", format))
                      .toArray(String[]::new))
              .succeeds()
              .out();
      List<String> found =
          (format.equals("html") ? IN_PAGE : IN_TEXT)
              .matcher(report)
              .results()
              .map(match -> format.equals("html") ? unescaped(match.group(1)) : match.group(1))
              .toList();
      assertThat(found).as(format).isNotEmpty();
      commands.addAll(found);
    }
    return commands;
  }

  private static String unescaped(String html) {
    return html.replace("&gt;", ">")
        .replace("&#34;", "\"")
        .replace("&#39;", "'")
        .replace("&amp;", "&");
  }
}
