package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.support.time.Pacer;
import furlong.testing.Act;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Gives the stand-in runners: act runs each pushed commit's workflows on this machine, and the
 * stand-in plays back what it measured. As the user's pacer, it does that work while they wait, so
 * that no request is kept waiting. Each run's log stays in the directory, under the run's id.
 */
public final class ActRunner implements Pacer {
  private final GitHubStandIn github;
  private final Pacer clock;
  private final Path directory;
  private final Queue<Trigger> pushes = new ConcurrentLinkedQueue<>();

  /** The directory that stands for each remote action, by its {@code uses}. */
  public final Map<String, Path> actions = new LinkedHashMap<>();

  /** The words that start act, such as those that make it another user's process. */
  public Function<Trigger, List<String>> launcher = push -> List.of();

  public ActRunner(GitHubStandIn github, Pacer clock, Path directory) {
    this.github = github;
    this.clock = clock;
    this.directory = directory;
    github.runs().onPush =
        push -> {
          pushes.add(push);
          return List.of();
        };
  }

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
    for (Trigger push = pushes.poll(); push != null; push = pushes.poll()) {
      try {
        run(push);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    clock.await(signal, most);
  }

  private void run(Trigger push) throws IOException {
    Map<String, JsonNode> workflows = new LinkedHashMap<>();
    github
        .git()
        .texts(push.sha(), ActionsRoutes.WORKFLOWS)
        .forEach((path, text) -> workflows.put(path, ActionsRoutes.parse(text)));
    for (Map.Entry<String, JsonNode> workflow : workflows.entrySet()) {
      if (workflow
          .getValue()
          .at("/on/push/branches")
          .valueStream()
          .anyMatch(branch -> branch.asText().equals(push.branch()))) {
        String log = act(push, workflow.getKey(), ActLog.labels(workflows.values()));
        Files.writeString(directory.resolve(github.runs().nextId() + ".log"), log);
        List<JobPlan> jobs = new ActLog(log, workflows).jobs(workflow.getKey());
        github
            .runs()
            .start(
                new RunPlan(workflow.getValue().path("name").asText(), workflow.getKey(), jobs),
                push);
      }
    }
  }

  private String act(Trigger push, String workflow, List<String> labels) throws IOException {
    Cli runner = new Cli(directory.resolve("runner"));
    Disk.remove(runner.path(""));
    Files.createDirectories(runner.path(""));
    runner.git(
        "clone",
        "--quiet",
        "--no-hardlinks",
        "--branch",
        push.branch(),
        github.git().directory().toString(),
        ".");
    runner.git("remote", "set-url", "origin", "https://github.example/" + GitHubStandIn.REPO);
    Path event =
        runner.write(
            "../push.json",
            Json.MAPPER.writeValueAsString(Map.of("ref", "refs/heads/" + push.branch())));
    List<String> words =
        new ArrayList<>(
            List.of(
                "push",
                "-W",
                workflow,
                "-e",
                event.toString(),
                "--json",
                "--concurrent-jobs",
                "1"));
    labels.forEach(label -> words.addAll(List.of("-P", label + "=-self-hosted")));
    actions.forEach((uses, path) -> words.addAll(List.of("--local-repository", uses + "=" + path)));
    Cli.Result result = Act.run(launcher.apply(push), runner, words);
    return result.out() + result.err();
  }
}
