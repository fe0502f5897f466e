package furlong.machines.github;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.GitHubStandIn.Exchange;
import furlong.github.standin.HistoryRoutes;
import furlong.github.standin.JobPlan;
import furlong.github.standin.Reply;
import furlong.github.standin.Request;
import furlong.suite.Tree;
import furlong.support.input.Json;
import furlong.testing.AnsweredRun;
import furlong.testing.Cli;
import furlong.testing.MadeUpOrganisation;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Furlong and its stand-in could agree on a mistake, so GitHub's description judges both. */
class OpenApiIT {
  private static ApiDescription description;

  @RegisterExtension final Bench bench = new Bench();

  @BeforeAll
  static void read() throws IOException {
    String file =
        requireNonNull(System.getenv("FURLONG_GITHUB_OPENAPI"), "source .ci/install first");
    description = new ApiDescription(Path.of(file));
  }

  @Test
  void everyRequestAndAnswerFitsTheDescription() throws Exception {
    Cli user = bench.withSuite().user;
    Files.write(user.path("fixtures/app/image.bin"), new byte[] {0, (byte) 0xff});
    user.write(
        "scenarios.toml",
        user.read("scenarios.toml")
            + "[[scenario]]\nfixture = 'app'\nname = 'move'\nedits = [{ rename = 'image.bin', to = 'b.bin' }]\n");
    bench.github.runs().cancelDelay = Duration.ofHours(1);
    bench.github.runs().listingLag = run -> Duration.ofMinutes(run == bench.runs().get(0) ? 3 : 0);
    bench.github.runs().onDispatch =
        (label, trigger) ->
            JobPlan.bench(
                label, trigger.inputs().get("scenario").equals("cold") ? 9999 : 2, 30, "success");
    bench.push().run("").exits(1);
    bench.github.flavour(GitHubStandIn.Flavour.FUTURE);
    user.run("run", "--repo", GitHubStandIn.REPO, "--scenario", "leaf", "--warm").succeeds();
    bench.github.flavour(GitHubStandIn.Flavour.CURRENT);
    user.run("clean", "--repo", GitHubStandIn.REPO).succeeds();
    callWhatOnlyRacesAndImportsUse();

    // The description of one version cannot know that it will be retired.
    List<Exchange> log =
        bench.github.log().stream().filter(one -> one.reply().status() != 410).toList();
    assertThat(log.stream().flatMap(exchange -> description.problems(exchange).stream()).distinct())
        .isEmpty();
    assertThat(log.stream().map(exchange -> description.operation(exchange.request())).distinct())
        .as("each operation that the stand-in serves")
        .hasSize(26);
  }

  @Test
  void soDoThoseOfAnOrganisationsAudit(@TempDir Path home) throws IOException {
    try (GitHubStandIn github =
        new GitHubStandIn(home.resolve("github"), new VirtualPacer(MadeUpOrganisation.NOW))) {
      HistoryRoutes acme = github.history("acme");
      new MadeUpOrganisation(acme, 1).repository("shop", 12);
      new AnsweredRun(1, "CI", MadeUpOrganisation.NOW.minus(Duration.ofDays(2)))
          .job("test", "ubuntu-latest", 60)
          .serveFrom(acme.repository("young"));
      acme.repository("young").showsRetention = true;
      Cli user = github.connect(new Cli(home));

      user.run("import", "--repo", "acme/young").succeeds();
      user.run("audit", "--org", "acme").succeeds();

      assertThat(
              github.log().stream()
                  .flatMap(exchange -> description.problems(exchange).stream())
                  .distinct())
          .isEmpty();
      assertThat(github.requests())
          .extracting(Request::path)
          .contains(
              "/orgs/acme/repos",
              "/repos/acme/shop/contents/.github/workflows/ci.yml",
              "/repos/acme/young/actions/permissions/artifact-and-log-retention");
    }
  }

  private void callWhatOnlyRacesAndImportsUse() throws Exception {
    OutputStream none = OutputStream.nullOutputStream();
    GitHubRepository repository =
        GitHubRepository.open(bench.user.environment(none, none), GitHubStandIn.REPO, line -> {});
    GitData git = repository.git();
    GitData.Commit main = git.commit(git.head("main").orElseThrow()).orElseThrow();
    assertThat(git.blob(git.files(main.tree()).get("fixtures/app/go.mod").sha()))
        .asString(UTF_8)
        .isEqualTo("module app\n");
    git.createBranch("topic", main.sha());
    git.createBranch("topic", main.sha());
    git.moveBranch(
        "topic", git.createCommit(main, new Tree.Changes(new TreeMap<>(), List.of()), "Next"));
    bench.github.caches().put(7L, "refs/heads/topic");
    repository.actions().deleteCaches("topic");
    bench.github.artifacts().put(8L, bench.runs().get(0).id());
    repository.actions().deleteArtifacts(bench.runs().get(0).id());
    bench.github.ruleset().rules.add("deletion");
    bench.github.ruleset().mayBypass = true;
    repository.rules().check("topic", true);
    git.deleteBranch("topic");
    git.deleteBranch("topic");
    assertThat(repository.listing("/actions/workflows", "/workflows").rest()).hasSize(2);
    assertThat(repository.actions().runs("bench-a.yml", Map.of()).rest()).isNotEmpty();
    repository.actions().cancel(bench.runs().get(0).id(), false);
  }

  @Test
  void theJudgeRejectsMistakes() throws IOException {
    Request request =
        new Request(
            bench.clock.now(),
            "POST",
            "/repos/o/r/git/refs",
            Map.of("page", "1"),
            Map.of(),
            Json.MAPPER.readTree("{\"ref\": \"refs/heads/x\", \"commit\": \"abc\"}"));
    Reply reply = Reply.of(201, Reply.object().put("ref", 1));

    assertThat(description.problems(new Exchange(request, reply))).hasSize(4);
    assertThat(description.problems(new Exchange(request, Reply.of(200, null))))
        .anyMatch(one -> one.contains("status 200"));
  }
}
