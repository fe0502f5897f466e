package furlong;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.github.standin.GitHubStandIn;
import furlong.testing.Act;
import furlong.testing.Cli;
import furlong.testing.MadeUpOrganisation;
import furlong.testing.Suites;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs action.yml under act, from a clone of the last commit. */
class ActionIT {
  @TempDir private static Path action;
  @TempDir private Path home;

  /** It is built once, for all the workflows. */
  @BeforeAll
  static void cloneAndBuild(@TempDir Path builder) {
    Cli user = new Cli(builder);
    user.git(
        "clone", "--quiet", Path.of("").toAbsolutePath().toUri().toString(), action.toString());
    user.exec(action.resolve("furlong").toString(), "--version").succeeds();
  }

  @Test
  void itImportsGatesAndWritesTheSummary() {
    Cli user = new Cli(home);

    String job =
        """
        {"id": #, "run_id": #, "workflow_name": "CI", "name": "test", "labels": ["ubuntu-latest"], "status": "completed", "conclusion": "success",
         "created_at": "2026-11-02T09:00:00Z", "started_at": "2026-11-02T09:00:04Z", "completed_at": "2026-11-02T09:01:34Z"}""";
    user.write(
        "my $(jobs).json",
        Stream.of("1", "2", "3")
            .map(id -> job.replace("#", id))
            .collect(Collectors.joining(",", "{\"jobs\": [", "]}")));
    user.write(
        ".github/workflows/gate.yml",
        """
        on: push
        jobs:
          gate:
            runs-on: ubuntu-latest
            steps:
              - uses: actions/checkout@v4
              - run: cp -a "$ACTION" furlong
              - uses: ./furlong
                with:
                  command: import
                  arguments: '"my $(jobs).json" --store timings.jsonl'
                  token: marked-token-1234
              - uses: ./furlong
                with:
                  command: bench check
                  arguments: --store timings.jsonl --max-p95-runner-total 2m
              - run: touch "$TRACE/passed"
              - uses: ./furlong
                with:
                  command: compare
                  arguments: ${{ env.TRACE }}/results.json --baseline arm --fail-if slower
              - run: touch "$TRACE/not-stopped"
        """);
    Suites.write(user, "test $ARM = arm", "arm", "broken");
    user.run(
            "run",
            "--arms",
            "arm,broken",
            "--repeats",
            "3",
            "--out",
            home.resolve("results.json").toString())
        .exits(1);
    user.git("init", "-q");
    user.git("add", ".");
    user.git("commit", "-qm", "first");

    Cli.Result result = act(user, "push").exits(1);

    assertThat(home.resolve("passed")).as(result.out()).exists();
    assertThat(home.resolve("not-stopped")).doesNotExist();
    assertThat(result.out())
        .contains("Summary", "ubuntu-latest", "broken")
        .doesNotContain("marked-token-1234");
  }

  @Test
  void itAuditsFromASampleWithTheJobsToken() throws IOException {
    Cli user = new Cli(home);
    user.write(
        ".github/workflows/audit.yml",
        """
        on: workflow_dispatch
        jobs:
          audit:
            runs-on: ubuntu-latest
            steps:
              - run: test "$GITHUB_API_URL" = "$STAND_IN" && cp -a "$ACTION" furlong
              - uses: ./furlong
                with:
                  command: audit
                  arguments: --repo acme/shop --store ${{ env.TRACE }}/history.jsonl --max-requests 40
                  token: %s
        """
            .formatted(GitHubStandIn.TOKEN));
    user.git("init", "-q");
    user.git("add", ".");
    user.git("commit", "-qm", "first");
    try (GitHubStandIn github =
        new GitHubStandIn(home.resolve("github"), new VirtualPacer(MadeUpOrganisation.NOW))) {
      new MadeUpOrganisation(github.history("acme"), 1).repository("shop", 240);

      Cli.Result result =
          act(
                  user,
                  "workflow_dispatch",
                  "--env",
                  "GITHUB_API_URL=" + github.url(),
                  "--env",
                  "STAND_IN=" + github.url())
              .succeeds();

      assertThat(result.out())
          .contains("Summary", "By a sample of")
          .doesNotContain(GitHubStandIn.TOKEN);
      assertThat(github.requests()).hasSizeBetween(30, 40);
      assertThat(home.resolve("history.jsonl")).isNotEmptyFile();
    }
  }

  @Test
  void aFreshCopyOfTheSameSourcesTakesTheKeptBuild() {
    Cli user = new Cli(home);
    user.exec("bash", action.resolve("src/action/build").toString()).succeeds();
    user.git("clone", "--quiet", action.toString(), "fresh");

    Cli.Result result = user.exec("bash", "fresh/src/action/build").succeeds();

    assertThat(result.out()).containsIgnoringCase("furlong");
    assertThat(result.err()).doesNotContain("Building");
  }

  /**
   * The checkout is GitHub's: the merge commit alone, with the base branch gone on since the event.
   */
  @Test
  void abGatesAPullRequestOnItsBase() {
    Cli user = new Cli(home);
    user.write(
        ".github/workflows/gate.yml",
        """
    on: pull_request
    jobs:
      gate:
        runs-on: ubuntu-latest
        steps:
          - run: |
              git init -q .; git remote add origin "file://$TRACE/work"
              git fetch -q --depth 1 origin merged; git checkout -q FETCH_HEAD
              cp -a "$ACTION" furlong
          - uses: ./furlong
            with:
              command: ab
              arguments: --margin 50% -- 'sleep $(cat theirs)'
          - run: touch "$TRACE/passed"
          - uses: ./furlong
            with:
              command: ab
              arguments: --margin 50% -- 'sleep $(cat ours)'
          - run: touch "$TRACE/not-stopped"
    """);
    PullRequest pull = PullRequest.make(user);
    Path event =
        user.write(
            "../event.json",
            """
    {"pull_request": {"base": {"sha": "%s"}, "head": {"sha": "%s"}}}"""
                .formatted(pull.base(), pull.head()));

    Cli.Result result = act(user, "pull_request", "--eventpath", event.toString()).exits(1);

    assertThat(home.resolve("passed")).as(result.out()).exists();
    assertThat(home.resolve("not-stopped")).doesNotExist();
    assertThat(result.out()).contains("Summary", "The gate passed", "change is at least");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--depth=1", "--single-branch"})
  void aBranchAloneIsComparedWithWhereItLeftItsBase(String clone) {
    Cli user = new Cli(home);
    PullRequest pull = PullRequest.make(user);
    String tip = user.git("rev-parse", "main");
    user.git(
        "clone", "--quiet", clone, "--branch=change", user.path("").toUri().toString(), "../clone");
    String script = Path.of("src/action/base").toAbsolutePath().toString();
    user.in(home.resolve("clone")).env("FURLONG_PULL_HEAD", pull.head());

    assertThat(user.env("FURLONG_BASE", tip).exec("bash", script).succeeds().out().strip())
        .isEqualTo(pull.base());
    user.env("FURLONG_BASE", "0".repeat(40)).exec("bash", script).refuses("no base commit");
  }

  /**
   * It makes {@code ours} slower. After it was opened, another change made {@code theirs} slower.
   */
  private record PullRequest(String base, String head) {
    static PullRequest make(Cli user) {
      user.git("init", "--quiet");
      user.write("theirs", "0.05");
      String base = commit(user, "ours", "0.05");
      commit(user, "theirs", "0.3");
      user.git("checkout", "--quiet", "-b", "change", base);
      String head = commit(user, "ours", "0.3");
      user.git("checkout", "--quiet", "-b", "merged", "main");
      user.git("merge", "--quiet", "--no-edit", "change");
      return new PullRequest(base, head);
    }

    private static String commit(Cli user, String file, String seconds) {
      user.write(file, seconds);
      user.git("add", ".");
      user.git("commit", "--quiet", "--message", file);
      return user.git("rev-parse", "HEAD");
    }
  }

  private Cli.Result act(Cli user, String... event) {
    Stream<String> where =
        Stream.of(
            "-P",
            "ubuntu-latest=-self-hosted",
            "--env",
            "ACTION=" + action,
            "--env",
            "TRACE=" + home);
    return Act.run(user, Stream.concat(Stream.of(event), where).toArray(String[]::new));
  }
}
