package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.ActRunner;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.support.process.Disk;
import furlong.testing.Act;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;

/**
 * Races two arms that are the same machine, under act with real Go and real Gradle, after the
 * default branch has saved a cache at an older commit. No arm may win, and the tests must run in
 * every run.
 */
public final class RaceBenchmark {
  private static final int ROUNDS = 5;
  private static final String WORKFLOW = ".github/workflows/ci.yml";
  private static final Path CACHE_ACTION =
      Path.of("src/test/resources/race-cache").toAbsolutePath();

  private RaceBenchmark() {}

  /**
   * A project whose one test takes eight seconds, and adds a line to the file that TRACE names.
   *
   * @param cacheVariable the variable that tells the tool where its cache is
   * @param test the path of the test's source
   */
  private record Project(
      String name,
      String action,
      String with,
      String cacheVariable,
      String command,
      String test,
      Map<String, String> files) {}

  private static final Project GO =
      new Project(
          "Go",
          "actions/setup-go@v6",
          "{}",
          "GOCACHE",
          "go test -trimpath ./...",
          "a_test.go",
          Map.of(
              "go.mod",
              "module example.com/a\n\ngo 1.21\n",
              "a_test.go",
              """
              package a
              import ("os"; "testing"; "time")
              func TestA(t *testing.T) {
                time.Sleep(8 * time.Second)
                trace, _ := os.OpenFile(os.Getenv("TRACE"), os.O_APPEND|os.O_WRONLY, 0)
                trace.WriteString("COMMIT\\n")
              }
              """));

  private static final Project GRADLE =
      new Project(
          "Gradle",
          "actions/setup-java@v5",
          "{cache: gradle}",
          "GRADLE_USER_HOME",
          "gradle --offline --no-daemon --console plain test",
          "src/test/java/ATest.java",
          Map.of(
              "settings.gradle",
              "rootProject.name = 'a'\n",
              "gradle.properties",
              "org.gradle.caching=true\n",
              "build.gradle",
              """
              plugins { id 'java' }
              repositories { mavenLocal() }
              dependencies {
                testImplementation 'org.junit.jupiter:junit-jupiter:%s'
                testRuntimeOnly 'org.junit.platform:junit-platform-launcher:%s'
              }
              test { useJUnitPlatform() }
              """
                  .formatted(
                      Test.class.getPackage().getImplementationVersion(),
                      Testable.class.getPackage().getImplementationVersion()),
              "src/test/java/ATest.java",
              """
              import java.nio.file.*;
              class ATest {
                @org.junit.jupiter.api.Test void a() throws Exception {
                  Thread.sleep(8000);
                  Files.writeString(Path.of(System.getenv("TRACE")), "COMMIT\\n", StandardOpenOption.APPEND);
                }
              }
              """));

  /** The arguments may name one project, {@code Go} or {@code Gradle}. */
  public static void main(String[] arguments) throws IOException {
    Scorecard card = new Scorecard();
    for (Project project : List.of(GO, GRADLE)) {
      if (arguments.length > 0 && !arguments[0].equalsIgnoreCase(project.name())) {
        continue;
      }
      Path home = Files.createTempDirectory("furlong-race");
      VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));
      try (GitHubStandIn github = new GitHubStandIn(home.resolve("github"), clock)) {
        measure(project, home, github, clock, card);
      } finally {
        Disk.remove(home);
      }
    }
    card.finish();
  }

  private static void measure(
      Project project, Path home, GitHubStandIn github, VirtualPacer clock, Scorecard card)
      throws IOException {
    Path trace = Files.createFile(home.resolve("trace"));
    Cli user = new Cli(home);
    user.git("init", "--quiet", "--initial-branch", GitHubStandIn.DEFAULT_BRANCH);
    project.files().forEach(user::write);
    user.write(
        WORKFLOW,
        """
        on: [push, pull_request]
        env: {TRACE: '%s', CACHE_STORE: '%s', CACHED: '%s', %s: '%3$s'}
        jobs:
          test:
            runs-on: ubuntu-24.04
            steps: [{uses: actions/checkout@v5}, {uses: %s, with: %s}, {run: '%s'}]
        """
            .formatted(
                trace,
                Files.createDirectory(home.resolve("store")),
                home.resolve("cached"),
                project.cacheVariable(),
                project.action(),
                project.with(),
                project.command()));
    commit(user);
    // The second run on the default branch shows that this project's cache does replay its test.
    runOnDefaultBranch(project, user);
    runOnDefaultBranch(project, user);
    card.atMost(
        project.name() + ": of two runs without Furlong, those that ran the test",
        Files.readAllLines(trace).size(),
        1);

    user.write(project.test(), user.read(project.test()).replace("COMMIT", "raced"));
    commit(user);
    // The new commit's own run, from the stale cache, is the history that the race is held against.
    Duration usual = runOnDefaultBranch(project, user);
    Files.writeString(trace, "");
    github.connect(user);
    github.push(user);
    JobPlan job =
        new JobPlan(
            "test",
            List.of("ubuntu-24.04"),
            Duration.ZERO,
            Duration.ZERO,
            List.of(JobPlan.Step.of("Test", (int) usual.toSeconds())),
            "success");
    github
        .runs()
        .seed(
            clock.now().minus(Duration.ofHours(1)),
            new RunPlan("CI", WORKFLOW, List.of(job)),
            new Trigger("pull_request", "topic", "c0ffee", "Change", Map.of()));
    user.run("import", "--repo", GitHubStandIn.REPO).succeeds();
    ActRunner runner = new ActRunner(github, clock, Files.createDirectory(home.resolve("act")));
    runner.actions.put(project.action(), CACHE_ACTION);
    JsonNode report =
        user.pacer(runner)
            .run(
                "race",
                "ci",
                "--repo",
                GitHubStandIn.REPO,
                "--arms",
                "ubuntu-22.04",
                "--repeats",
                String.valueOf(ROUNDS),
                "--yes",
                "--format",
                "json")
            .succeeds()
            .json();
    score(project, report, trace, usual, card);
  }

  private static void score(
      Project project, JsonNode report, Path trace, Duration usual, Scorecard card)
      throws IOException {
    card.atLeast(
        project.name() + ": runs that ran the test",
        Collections.frequency(Files.readAllLines(trace), "raced"),
        2 * (ROUNDS + 1));
    card.atMost(
        project.name() + ": comparisons of time with a winner",
        (double)
            report.path("comparisons").findValuesAsText("finding").stream()
                .filter(finding -> finding.matches("faster|slower"))
                .count(),
        0);
    // A race whose control withholds its answer has no winner either, and would prove nothing.
    card.atLeast(
        project.name() + ": comparisons with an interval",
        (double) report.path("comparisons").valueStream().filter(each -> each.has("low")).count(),
        1);
    card.note(
        "%s: a real commit takes %d s, and the arms' medians are %s s. %s %s",
        project.name(),
        usual.toSeconds(),
        report.at("/cells/0/arms").findValuesAsText("median"),
        report.path("summary").asText(),
        report.path("certainty").asText(""));
  }

  private static Duration runOnDefaultBranch(Project project, Cli user) {
    long start = System.nanoTime();
    Act.run(
            user,
            "push",
            "-P",
            "ubuntu-24.04=-self-hosted",
            "--local-repository",
            project.action() + "=" + CACHE_ACTION)
        .succeeds();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static void commit(Cli user) {
    user.git("add", "--all");
    user.git("commit", "--quiet", "--message", "Change");
  }
}
