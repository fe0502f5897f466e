package furlong.audit;

import static furlong.audit.AuditFixture.LINUX;
import static furlong.audit.AuditFixture.at;
import static furlong.audit.AuditFixture.daily;
import static furlong.audit.AuditFixture.job;
import static furlong.audit.example.MadeUpRun.step;
import static furlong.model.Outcome.CANCELLED;
import static furlong.model.Outcome.FAILURE;
import static furlong.model.Outcome.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bill, the options and the formats. */
class AuditCommandTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
  }

  private void hangs(boolean isPublic, String label) {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.run("Secretflow", "pull_request", "secret-" + day, day, at(day, 0));
          run.facts.isPublic(isPublic);
          run.job(
              "secretjob",
              label,
              at(day, 0),
              0,
              day < 2 ? FAILURE : SUCCESS,
              List.of(step("secretstep", day < 2 ? 21_600 : 300)));
          run.facts.attempt(2);
          if (day < 2) {
            run.job(
                "secretjob", label, at(day, 30_000), 0, SUCCESS, List.of(step("secretstep", 300)));
          }
        });
  }

  @Test
  void aHealthyHistoryHasNothingToDoAndAnEmptyOneSaysHowToFillIt() {
    assertThat(ci.audit().succeeds().out()).contains("furlong import");
    assertThat(ci.json().path("actions")).isEmpty();
    daily(30, day -> job(ci.pullRequest(day), "test", 200));
    assertThat(ci.audit().out())
        .startsWith("Nothing to do")
        .contains(
            "$0.72 a month", "Checked: rounding", "Not checked, since no workflow file was read");
  }

  @Test
  void aPublicRepositoryPaysNothingAndIsRankedByTheWait() {
    hangs(true, LINUX);
    JsonNode audit = ci.json();
    assertThat(audit.path("monthlyCost").decimalValue()).isZero();
    assertThat(audit.path("monthlyListValue").decimalValue()).isEqualByComparingTo("4.62");
    assertThat(audit.path("actions").findValuesAsText("kind")).startsWith("flaky", "hung");
    assertThat(ci.audit().out())
        .contains("free in a public repository: $4.62", "Where the runner time goes");
  }

  @Test
  void freeMinutesComeOffTheBillAndCapTheSaving() {
    hangs(false, LINUX);
    JsonNode audit = ci.json("--free-minutes", "700");
    assertThat(audit.path("monthlyCost").decimalValue()).isEqualByComparingTo("0.42");
    assertThat(audit.path("monthlySaving").decimalValue()).isEqualByComparingTo("0.42");
    assertThat(ci.audit("--free-minutes", "700").out()).containsPattern("secretjob +\\$0.42 +100%");
    ci.audit("--free-minutes", "-1").refuses("--free-minutes");
  }

  @Test
  void theHeadlineSaysWhatHasNoPriceUntilItGetsOne() {
    hangs(false, "box");
    assertThat(ci.json().path("monthlyCost").isNull()).isTrue();
    job(ci.pullRequest(20), "test", 600);
    assertThat(ci.json().path("headline").asText()).contains("99% of the runner time has no price");
    assertThat(ci.json("--price", "box=0.1").path("monthlyCost").decimalValue())
        .isEqualByComparingTo("77.06");
  }

  @Test
  void aMonthIsPricedOnTheRunnerThatAJobHasNow() {
    daily(
        20,
        day ->
            ci.run("push", "main", day, at(day, 0))
                .job(
                    "test",
                    day < 10 ? "ubuntu-latest-8-cores" : LINUX,
                    at(day, 0),
                    0,
                    SUCCESS,
                    List.of(step("Work", day < 10 ? 300 : 600))));
    JsonNode audit = ci.json();
    assertThat(audit.path("historyCost").decimalValue()).isEqualByComparingTo("1.7");
    assertThat(audit.path("monthlyCost").decimalValue()).isEqualByComparingTo("1.2");
  }

  @Test
  void aPublicReportNamesNothingInAnyFormat() {
    hangs(false, "secretbox");
    for (String format : List.of("table", "json", "markdown", "csv", "html")) {
      assertThat(ci.audit("--format", format).succeeds().out()).contains("secretjob");
      assertThat(ci.audit("--format", format, "--public").succeeds().out())
          .contains("job-1")
          .doesNotContainIgnoringCase("secret", "acme", "example.com");
    }
  }

  @Test
  void sinceLeavesOutWhatIsOlder() {
    hangs(false, LINUX);
    assertThat(ci.json("--since", "2026-11-04").path("actions")).isEmpty();
  }

  @Test
  void aCheckoutOfAnotherRepositoryGivesNoPatch() {
    daily(
        10,
        day ->
            job(
                ci.pullRequest(day),
                "test",
                at(day, 0),
                day == 0 ? 9000 : 100,
                day == 0 ? CANCELLED : SUCCESS));
    ci.workflow("on: pull_request", "steps: []");
    ci.user.git("init", "--quiet");
    ci.user.git("remote", "add", "origin", "https://github.com/acme/blog");
    ci.audit("--patch", "hung-ci-test").refuses("has no patch");
    ci.user.git("remote", "set-url", "origin", "https://github.com/my-fork/shop");
    assertThat(ci.audit("--since", "2026-10-01").out())
        .contains("furlong audit --since 2026-10-01 --patch hung-ci-test | git -C ");
    ci.audit("--patch", "hung-ci-tset").refuses("hung-ci-test");

    ci.user.write(".github/workflows/ci.yml", "jobs: [");
    assertThat(ci.audit().succeeds().err()).contains("ci.yml:1: not valid YAML");
  }

  @Test
  void theExampleSaysThatItIsMadeUp() {
    assertThat(ci.audit("--example").succeeds().out())
        .startsWith("In this made-up example")
        .contains("--example --patch superseded-ci");
    ci.audit("--example", "--since", "7d").refuses("leave out --since");
  }
}
