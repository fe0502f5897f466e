package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows the README and each page of the docs as a new user would. */
class DocsIT {
  private static final Pattern BLOCK =
      Pattern.compile("^```(\\w*) ?([^\n]*)\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

  @TempDir private Path home;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").map(Path::of),
              docs.filter(page -> page.toString().endsWith(".md")))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesRunOrAtLeastParse(Path page) throws IOException {
    Cli user = new Cli(home);
    List<MatchResult> blocks = BLOCK.matcher(Files.readString(page)).results().toList();
    blocks.stream()
        .filter(block -> block.group(2).startsWith("file="))
        .forEach(block -> user.write(block.group(2).substring("file=".length()), block.group(3)));
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("bin")).resolve("furlong"),
        Path.of("furlong").toAbsolutePath());
    user.env("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      user.env("GIT_" + role + "_NAME", "Test").env("GIT_" + role + "_EMAIL", "test@example.com");
    }
    String printed = "";
    for (MatchResult block : blocks) {
      if (block.group(2).equals("test")) {
        Cli.Result result = user.exec("bash", "-eo", "pipefail", "-c", block.group(3)).succeeds();
        printed = result.out() + result.err();
      } else if (block.group(2).equals("output")) {
        for (String paragraph : block.group(3).split("\n\n")) {
          assertThat(shape(printed)).contains(shape(paragraph));
        }
      } else if (block.group(1).equals("sh")) {
        block
            .group(3)
            .replace("\\\n", " ")
            .lines()
            .filter(line -> line.matches("(\\./)?furlong .*"))
            .forEach(line -> parse(user, line));
      }
    }
  }

  /** Times differ from run to run, and lines break where the page or the terminal ends. */
  private static String shape(String text) {
    return text.replaceAll("\\d[\\d.,]*", "N").replaceAll("\\s+", " ").strip();
  }

  private static void parse(Cli user, String line) {
    // xargs splits the words as a shell would, and runs nothing.
    String words =
        user.stdin(line.replaceFirst(" +(#|\\||>|<|&&) .*", ""))
            .exec("xargs", "printf", "%s\\n")
            .succeeds()
            .out();
    List<String> arguments = words.lines().skip(1).toList();
    assertThatCode(() -> Furlong.commandLine(arguments).parseArgs(arguments.toArray(String[]::new)))
        .as(line)
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        Stream<String> anchors =
            Files.readAllLines(target).stream()
                .filter(line -> line.startsWith("#"))
                .map(
                    line ->
                        line.replaceFirst("#+ ", "")
                            .toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\w -]", "")
                            .replace(' ', '-'));
        assertThat(anchors).as(link.group()).contains(link.group(2));
      }
    }
  }
}
