package furlong.testing;

import furlong.model.ImportedJob;
import furlong.model.Outcome;
import furlong.store.ledger.CommandId;
import furlong.store.ledger.Extension;
import furlong.store.ledger.Ledger;
import furlong.store.ledger.ProviderClass;
import furlong.store.ledger.RepositoryId;
import furlong.store.ledger.StoredPhase;
import furlong.store.ledger.Subject;
import furlong.store.ledger.Timing;
import furlong.store.ledger.TimingRecord;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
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

  public TimingRecord record() {
    Timing.Builder timing = Timing.builder(String.join(",", labels)).ended(outcome, null);
    timing.totalMs = seconds * 1000;
    timing.runnerTotalMs = timing.totalMs + 5000;
    timing.actionsRunUrl = "https://github.com/acme/shop/actions/runs/" + run;
    timing.commandPhases =
        List.of(
            new StoredPhase("Set up job", 2000),
            new StoredPhase("Checkout", 3000),
            new StoredPhase("Install", 4000),
            new StoredPhase("Test", Math.max(0, timing.totalMs - 10_000)),
            new StoredPhase("Complete job", 1000));
    CommandId command =
        new CommandId(CommandId.ofWords(List.of("CI", name)).fingerprint(), "CI / " + name);
    ImportedJob job =
        new ImportedJob(
            run * 100L + Math.floorMod(name.hashCode(), 100),
            run,
            1,
            "acme/shop",
            "CI",
            ".github/workflows/ci.yml",
            name,
            branch,
            branch.equals("main"),
            labels,
            "",
            false);
    return new TimingRecord(
        START.plus(Duration.ofHours(run)),
        TimingRecord.GITHUB_IMPORT,
        new Subject(
            command, RepositoryId.of("acme/shop", "", commit(run)), ProviderClass.NONE, null, 0),
        timing.build(),
        Extension.of(job));
  }
}
