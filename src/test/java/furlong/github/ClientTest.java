package furlong.github;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.Reply;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.support.time.Pacer;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientTest {
  private final VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));
  private final List<String> said = new ArrayList<>();
  private GitHubStandIn github;
  private Cli user;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    github = new GitHubStandIn(home.resolve("github"), clock);
    user = github.connect(new Cli(home));
  }

  @AfterEach
  void stop() throws IOException {
    github.close();
  }

  private GitHubRepository open() throws Exception {
    OutputStream none = OutputStream.nullOutputStream();
    return GitHubRepository.open(user.environment(none, none), GitHubStandIn.REPO, said::add);
  }

  private void answerFirstWith(Reply... replies) {
    Deque<Reply> left = new ArrayDeque<>(List.of(replies));
    github.inject((request, serve) -> left.isEmpty() ? serve.get() : left.remove());
  }

  private void seedRuns(int count) {
    RunPlan plan = new RunPlan("ci", "ci.yml", List.of(JobPlan.bench("x", 1, 1, "success")));
    for (int i = 1; i <= count; i++) {
      github
          .runs()
          .seed(
              clock.now().minusSeconds(60L * i),
              plan,
              new Trigger("push", "main", "a", "t", Map.of()));
    }
  }

  @Test
  void readsEveryPageAndRevalidatesByEtag() throws Exception {
    seedRuns(230);
    Actions actions = open().actions();
    List<Run> first = actions.runs(null, Map.of()).rest();

    assertThat(first).hasSize(230).doesNotHaveDuplicates();
    assertThat(actions.runs(null, Map.of()).rest()).isEqualTo(first);
    assertThat(github.log())
        .map(one -> one.reply().status())
        .containsExactly(200, 200, 200, 304, 304, 304);
  }

  @Test
  void waitsForThePrimaryLimitByGitHubsClockWhateverOursSays() throws Exception {
    user.pacer(
        new Pacer() {
          @Override
          public Instant now() {
            return clock.now().plus(Duration.ofHours(5));
          }

          @Override
          public Duration ticks() {
            return clock.ticks();
          }

          @Override
          public void await(Semaphore signal, Duration most) {
            clock.advance(most);
          }
        });
    github.limits().quota(1);
    open().read();
    GitHubRepository second = open();
    second.read();

    assertThat(clock.ticks()).isBetween(Duration.ofMinutes(60), Duration.ofMinutes(61));
    assertThat(said).containsExactly("Waiting 60 min for GitHub's rate limit");
    second.read();
    assertThat(github.limits().tripped()).as("a quota known to be spent is not tried").isEqualTo(1);
  }

  @Test
  void waitsOutSecondaryLimitsForLongerEachTime() throws Exception {
    Reply secondary = Reply.error(403, "You have exceeded a secondary rate limit.");
    answerFirstWith(secondary, secondary, Reply.error(429, "Slow down").with("Retry-After", 7));
    open().read();

    assertThat(said)
        .map(line -> line.split(" for ")[0])
        .containsExactly("Waiting 60 s", "Waiting 2 min", "Waiting 7 s");
  }

  @Test
  void retriesServerErrorsButNotARefusal() throws Exception {
    answerFirstWith(Reply.error(502, "Bad gateway"), Reply.DROPPED, Reply.of(200, null));
    assertThat(open().read().defaultBranch()).isEqualTo("main");

    answerFirstWith(Reply.error(403, "Resource not accessible by personal access token"));
    assertThatThrownBy(() -> open().actions().jobs(1)).hasMessageContaining("Actions: read");
  }

  @Test
  void theTokenFollowsNoRedirectOrLinkToAnotherServer(@TempDir Path other) throws Exception {
    try (GitHubStandIn elsewhere = new GitHubStandIn(other, clock)) {
      answerFirstWith(Reply.of(301, null).with("Location", elsewhere.url() + "/repos/octo/bench"));
      assertThatThrownBy(() -> open().read()).hasMessageContaining("only to the API host");

      seedRuns(1);
      github.inject(
          (request, serve) -> serve.get().with("Link", "<" + elsewhere.url() + ">; rel=\"next\""));
      assertThatThrownBy(() -> open().actions().runs(null, Map.of()).rest())
          .hasMessageContaining("only to the API host");
      assertThat(elsewhere.log()).isEmpty();
    }
  }

  @Test
  void refusesToSendATokenInTheClearOrToShowAMalformedOne() {
    user.env("GH_TOKEN", "secret\nvalue");
    assertThatThrownBy(this::open)
        .hasMessageContaining("special character")
        .hasMessageNotContaining("secret");
    OutputStream none = OutputStream.nullOutputStream();
    user.env("GITHUB_API_URL", "http://github.invalid/api/v3");
    assertThatThrownBy(() -> Access.webHost(user.environment(none, none)))
        .hasMessageContaining("must use https");
  }

  @Test
  void followsARenamedRepository() throws Exception {
    answerFirstWith(
        Reply.of(301, null).with("Location", github.url() + "/repos/octo/bench?moved=1"));
    assertThat(open().read().isPrivate()).isTrue();
  }

  @Test
  void theWriteBudgetOutlivesTheProcess() throws Exception {
    Path file = user.home().resolve("state/writes");
    WriteBudget before = new WriteBudget(file, clock);
    for (int i = 0; i < 494; i++) {
      before.spend();
      clock.advance(Duration.ofSeconds(1));
    }
    WriteBudget after = new WriteBudget(file, clock);

    assertThat(after.roomIn(1)).isZero();
    assertThat(after.roomIn(3).plus(clock.ticks()))
        .isBetween(Duration.ofSeconds(3601), Duration.ofSeconds(3660));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git@127.0.0.1:octo/bench.git",
        "https://me@127.0.0.1/octo/bench/",
        "ssh://git@127.0.0.1:22/octo/bench"
      })
  void findsTheRepositoryInARemote(String remote) throws Exception {
    user.git("init", "--quiet");
    user.git("remote", "add", "mirror", "https://example.invalid/other/place");
    user.git("remote", "add", "origin", remote);
    OutputStream none = OutputStream.nullOutputStream();

    assertThat(GitHubRepository.nameOf(user.environment(none, none), user.path("")))
        .contains("octo/bench");
  }
}
