package furlong.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.output.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a full run printed, which is all that tells a failing test from a failure to compile. */
record TestOutput(List<String> lines) {
  private static final int LONGEST_LINE = 500;
  private static final int LONGEST_NAME = 160;
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

  /** How each runner names a test that failed. Tools such as Turborepo put a prefix before it. */
  private static final List<Pattern> FAILING_TEST =
      Stream.of(
              // go test, with or without -json
              "--- FAIL: ([^\\s\\\\]+)",
              // Jest
              "  ● (?!Console$|Test suite failed)(.+)",
              // Vitest
              " FAIL +(\\S.* > .+)",
              // pytest
              "\\bFAILED (\\S+::\\S+)",
              // unittest
              "^(?:FAIL|ERROR): (\\w+ \\((?!unittest\\.loader).+\\))",
              // cargo test
              "---- (.+) stdout ----",
              // cargo nextest
              " FAIL \\[[^]]*] (?:\\([^)]*\\) )?(.+)",
              // Maven's Surefire
              "\\[ERROR] (?!Tests run)(\\S+) +(?:-- )?Time elapsed.*<<< ",
              // TAP, as node --test prints it
              "^ *not ok \\d+ (?:- )?(?!.*# (?i:todo|skip))(.+)")
          .map(Pattern::compile)
          .toList();

  /** What compilers and runners print when code does not compile or load. */
  private static final Pattern BUILD_ERROR =
      Pattern.compile(
          String.join(
              "|",
              "\\[(build|setup) failed]",
              "could not compile",
              "COMPILATION ERROR",
              "Test suite failed to run",
              "Failed Suites",
              "ERROR collecting",
              "(Syntax|Indentation|Import|ModuleNotFound)Error: ",
              "[Ss]yntax error",
              "Cannot find module",
              "error TS\\d",
              ":\\d+: (fatal )?error: "));

  /** Reads a run's log, without Furlong's own line on what was edited. */
  static TestOutput of(LogExcerpt run) throws IOException {
    String log = new String(Files.readAllBytes(Path.of(run.log())), UTF_8);
    // The file lacks a last line that is unfinished, and the end of a very long output.
    return new TestOutput(
        Stream.concat(log.lines(), run.tail().stream())
            .filter(line -> !line.startsWith(Copy.EDITED))
            .map(line -> Text.clip(Text.printable(line), LONGEST_LINE))
            .toList());
  }

  /**
   * The lines that the other run did not print, numbers aside. Passing tests print errors too, and
   * those say nothing about a change.
   */
  TestOutput without(TestOutput other) {
    Set<String> usual = other.lines.stream().map(TestOutput::shape).collect(Collectors.toSet());
    return new TestOutput(lines.stream().filter(line -> !usual.contains(shape(line))).toList());
  }

  @Nullable String failingTest() {
    for (String line : lines) {
      for (Pattern pattern : FAILING_TEST) {
        Matcher name = pattern.matcher(line);
        if (name.find()) {
          return Text.clip(name.group(1).strip(), LONGEST_NAME);
        }
      }
    }
    return null;
  }

  boolean hasBuildError() {
    return lines.stream().anyMatch(BUILD_ERROR.asPredicate());
  }

  boolean names(String file) {
    String name = file.substring(file.lastIndexOf('/') + 1);
    return lines.stream().anyMatch(line -> line.contains(name));
  }

  private static String shape(String line) {
    return NUMBER.matcher(line).replaceAll("0");
  }
}
