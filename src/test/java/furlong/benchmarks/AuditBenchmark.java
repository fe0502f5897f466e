package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.benchmarks.Stopwatch.Exits;
import furlong.benchmarks.Stopwatch.Reading;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.PlantedMonth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether {@code audit} finds planted waste at its size and leaves healthy months alone, whether
 * its patches are sound, and its speed. The argument is a directory of clones, as for {@link
 * PatchFigures}. {@code -Djobs=N} sets the size of the timed ledger, and 0 times nothing.
 */
public final class AuditBenchmark {
  private static final int MONTHS_A_KIND = 20;
  private static final int HEALTHY_MONTHS = 200;

  /** What one pull request a day makes in a month with all kinds planted. */
  static final int JOBS_A_DAILY_PULL_REQUEST = 725;

  private final Path scratch;
  private final Scorecard card = new Scorecard();
  private int missed;
  private int planted;
  private int tightTimeouts;
  private double worstError;

  private AuditBenchmark(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    AuditBenchmark benchmark = new AuditBenchmark(Files.createTempDirectory("furlong-audit"));
    try {
      benchmark.plantedMonths();
      benchmark.healthyMonths();
      if (arguments.length > 0) {
        PatchFigures.measure(Path.of(arguments[0]), benchmark.scratch, benchmark.card);
      } else {
        benchmark.card.note("No directory of clones was given, so patches are not measured.");
      }
      benchmark.speed(Integer.getInteger("jobs", 1_000_000));
    } finally {
      Disk.remove(benchmark.scratch);
    }
    benchmark.card.finish();
  }

  /** Each kind alone, and then those that are replayed all at once. */
  private void plantedMonths() throws IOException, InterruptedException {
    for (int seed = 1; seed <= MONTHS_A_KIND; seed++) {
      for (String kind :
          Stream.concat(PlantedMonth.REPLAYED.stream(), PlantedMonth.OTHERS.stream()).toList()) {
        judge(seed, Set.of(kind));
      }
      judge(seed, Set.copyOf(PlantedMonth.REPLAYED));
    }
    card.atMost("planted wastes not found, of " + planted, missed, 0);
    card.atMost("worst error of a replayed saving, in percent", 100 * worstError, 2);
    card.atMost("timeouts that a success would have reached", tightTimeouts, 0);
  }

  private void judge(int seed, Set<String> kinds) throws IOException, InterruptedException {
    PlantedMonth month = new PlantedMonth(seed, kinds);
    List<JsonNode> actions = actions(month);
    for (String kind : kinds) {
      List<JsonNode> found =
          actions.stream().filter(each -> each.path("kind").asText().equals(kind)).toList();
      planted++;
      if (found.isEmpty()) {
        missed++;
        card.note(
            "not found: %s, worth $%.2f, at seed %d among %d kinds",
            kind, month.waste(kind, 0), seed, kinds.size());
      } else if (PlantedMonth.REPLAYED.contains(kind)) {
        long timeout = found.get(0).path("timeoutMinutes").asLong();
        double saving =
            found.stream().mapToDouble(each -> each.path("historySaving").asDouble()).sum();
        worstError = Math.max(worstError, Math.abs(saving / month.waste(kind, timeout) - 1));
        tightTimeouts +=
            kind.equals("hung") && timeout * 60 <= month.longestSuccessSeconds() ? 1 : 0;
      }
    }
  }

  private void healthyMonths() throws IOException, InterruptedException {
    List<String> alarms = new ArrayList<>();
    for (int seed = 1; seed <= HEALTHY_MONTHS; seed++) {
      actions(new PlantedMonth(1000 + seed, Set.of())).stream()
          .filter(
              action ->
                  !action.path("basis").asText().equals("needs_race")
                      && action.path("losses").isEmpty())
          .map(action -> action.path("kind").asText())
          .findFirst()
          .ifPresent(alarms::add);
    }
    card.atMost(
        "percent of " + HEALTHY_MONTHS + " healthy months with a certain saving " + alarms,
        100.0 * alarms.size() / HEALTHY_MONTHS,
        5);
  }

  private List<JsonNode> actions(PlantedMonth month) throws IOException, InterruptedException {
    Cli user = new Cli(scratch.resolve("month"));
    month.write(user);
    JsonNode audit = user.run("audit", "--format", "json").succeeds().json();
    Disk.remove(user.home());
    return audit.path("actions").valueStream().toList();
  }

  private void speed(int jobs) throws IOException, InterruptedException {
    if (jobs == 0) {
      return;
    }
    Set<String> kinds = new HashSet<>(PlantedMonth.REPLAYED);
    kinds.addAll(PlantedMonth.OTHERS);
    Cli user = new Cli(scratch.resolve("large"));
    PlantedMonth month = new PlantedMonth(1, kinds);
    month.write(user, jobs / JOBS_A_DAILY_PULL_REQUEST + 1);
    List<Reading> audits = new ArrayList<>();
    List<Reading> reports = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      reports.add(Stopwatch.once(Exits.ZERO, user, Stopwatch.FURLONG, "bench", "report"));
      audits.add(Stopwatch.once(Exits.ZERO, user, Stopwatch.FURLONG, "audit"));
    }
    Reading audit = Stopwatch.median(audits);
    Reading report = Stopwatch.median(reports);
    card.note(
        "%,d jobs: audit %.1f s, bench report %.1f s",
        month.jobs(), audit.seconds(), report.seconds());
    card.atMost("audit's time over bench report's", audit.seconds() / report.seconds(), 5);
    card.atMost("audit's memory in MiB", audit.mebibytes(), 512);
  }
}
