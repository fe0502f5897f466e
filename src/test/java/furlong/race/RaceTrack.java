package furlong.race;

import static furlong.race.Shop.OTHER;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.ledger.results.ResultFile;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.support.time.Pacer;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For each test, a user whose repository is on a stand-in for GitHub, in virtual time. */
abstract class RaceTrack {
  final VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));

  @TempDir Path home;
  GitHubStandIn github;
  Shop shop;

  /** Stands for {@code kill -9}: nothing catches it, so nothing is tidied. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  @BeforeEach
  void pushARepository() throws IOException {
    github = new GitHubStandIn(home.resolve("github"), clock);
    shop =
        new Shop(home)
            .workflow("deploy", Shop.sample("deploy"))
            .workflow("everywhere", "on: push\njobs: {a: {runs-on: ubuntu-latest}}")
            .commit();
    github.connect(shop.user);
    github.push(shop.user);
    github.runs().filteredLag = Duration.ofMinutes(5);
    github.runs().onPush = this::startWorkflows;
  }

  @AfterEach
  void stop() throws IOException {
    github.close();
  }

  /** Ends the race at its first wait after GitHub has this many runs. */
  void stopAfter(int runs, boolean kill) {
    AtomicBoolean stopped = new AtomicBoolean();
    shop.user.pacer(
        new Pacer() {
          @Override
          public Instant now() {
            return clock.now();
          }

          @Override
          public Duration ticks() {
            return clock.ticks();
          }

          @Override
          public void await(Semaphore signal, Duration most) throws InterruptedException {
            if (github.runs().all().size() >= runs && !stopped.getAndSet(true)) {
              if (kill) {
                throw new Killed();
              }
              throw new InterruptedException();
            }
            clock.await(signal, most);
          }
        });
  }

  /**
   * Starts every workflow in the commit whose trigger lets it, as GitHub would. A branch's first
   * run has no cache.
   */
  private List<RunPlan> startWorkflows(Trigger push) {
    String ref = "refs/heads/" + push.branch();
    boolean cold = !github.caches().containsValue(ref);
    if (cold) {
      github.caches().put(100L + github.runs().all().size(), ref);
    }
    long next = github.runs().nextId();
    github.artifacts().put(next, next);
    boolean edited = "\0fast".equals(github.git().texts(push.sha(), "flags").get("flags"));
    List<RunPlan> started = new ArrayList<>();
    github
        .git()
        .texts(push.sha(), Shop.WORKFLOWS)
        .forEach(
            (path, text) -> {
              JsonNode workflow = Shop.parse(text);
              JsonNode branches = workflow.at("/on/push/branches");
              if (branches.isMissingNode()
                  || branches.valueStream().anyMatch(name -> name.asText().equals(push.branch()))) {
                started.add(
                    new RunPlan(
                        workflow.path("name").asText(), path, jobs(workflow, cold, edited)));
              }
            });
    return started;
  }

  private static List<JobPlan> jobs(JsonNode workflow, boolean cold, boolean edited) {
    List<JobPlan> jobs = new ArrayList<>();
    for (Map.Entry<String, JsonNode> job : workflow.path("jobs").properties()) {
      String label = job.getValue().path("runs-on").asText();
      int seconds = cold ? 200 : label.equals(OTHER) || edited ? 16 : 64;
      jobs.add(
          job.getValue().has("if")
              ? new JobPlan(
                  job.getKey(), List.of(label), Duration.ZERO, Duration.ZERO, List.of(), "skipped")
              : job(
                  job.getKey(), label, job.getValue().has("needs") ? 3 + 2 + seconds : 0, seconds));
    }
    return jobs;
  }

  static JobPlan job(String name, String label, int after, int seconds) {
    return new JobPlan(
        name,
        List.of(label),
        Duration.ofSeconds(after),
        Duration.ofSeconds(3),
        List.of(JobPlan.Step.of("Set up job", 2), JobPlan.Step.of("Work", seconds)),
        "success");
  }

  Results results() throws IOException {
    return ResultFile.read(home.resolve("out.json"), "out.json");
  }

  static Measurement find(Results results, String arm, String scenario) {
    return results.runs().stream()
        .filter(run -> run.arm().equals(arm) && run.scenario().equals(scenario))
        .findFirst()
        .orElseThrow();
  }
}
