package furlong.testing;

import furlong.ledger.Ledger;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Span;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A made-up job of {@code acme/shop}, as {@code import} records it. Run n ends n hours into
 * 2026-11.
 */
public final class HistoryJob {
  public static final Instant START = Instant.parse("2026-11-01T00:00:00Z");

  private final String name;
  private final int run;
  private List<String> labels = List.of("ubuntu-latest");
  private long seconds = 100;
  private Outcome outcome = Outcome.SUCCESS;
  private String branch = "main";

  public HistoryJob(String name, int run) {
    this.name = name;
    this.run = run;
  }

  /** The commit of a run, whose first seven digits are its number. */
  public static String commit(int run) {
    return String.format(Locale.ROOT, "%07d", run) + "a".repeat(33);
  }

  /** Adds the jobs to the user's default store. */
  public static void record(Cli user, Stream<HistoryJob> jobs)
      throws IOException, InterruptedException {
    new Ledger(user.home().resolve("state/furlong/timings.jsonl"), warning -> {})
        .append(jobs.map(job -> job.record()).toList());
  }

  public HistoryJob on(String... runner) {
    labels = List.of(runner);
    return this;
  }

  /** Five seconds in the queue come on top. All but ten seconds are the step {@code Test}. */
  public HistoryJob taking(long value) {
    seconds = value;
    return this;
  }

  public HistoryJob ending(Outcome value) {
    outcome = value;
    return this;
  }

  public HistoryJob branch(String value) {
    branch = value;
    return this;
  }

  public Measurement record() {
    WorkflowRunBuilder of = WorkflowRun.builder();
    of.id(run);
    of.repository("acme/shop");
    of.workflow("CI");
    of.workflowPath(".github/workflows/ci.yml");
    of.branch(branch);
    of.defaultBranch(branch.equals("main"));
    of.commit(commit(run));
    of.url("https://github.com/acme/shop/actions/runs/" + run);
    Instant end = START.plus(Duration.ofHours(run));
    return new ImportedJob(
            ((long) Objects.hash(name, labels, branch) << 24) + run,
            name,
            labels,
            false,
            null,
            of.build())
        .measurement(end.minusSeconds(seconds + 5), end.minusSeconds(seconds), end)
        .outcome(outcome)
        .steps(
            List.of(
                new Span("Set up job", Duration.ofSeconds(2)),
                new Span("Checkout", Duration.ofSeconds(3)),
                new Span("Install", Duration.ofSeconds(4)),
                new Span("Test", Duration.ofSeconds(Math.max(0, seconds - 10))),
                new Span("Complete job", Duration.ofSeconds(1))))
        .build();
  }
}
