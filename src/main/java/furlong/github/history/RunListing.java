package furlong.github.history;

import static java.util.Objects.requireNonNullElse;

import furlong.github.api.Actions;
import furlong.github.api.Pages;
import furlong.github.api.Run;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists every run since a moment, although GitHub gives only the newest 1,000 that match a query.
 */
final class RunListing {
  private static final int CAP = 1000;

  private RunListing() {}

  /**
   * Newest first. Each further query ends at the second where the last one stopped, since more runs
   * may share that second.
   *
   * @param workflow its file name or id; absent for all
   */
  static Collection<RunFacts> since(
      Instant since, @Nullable String workflow, Actions actions, Consumer<String> say)
      throws IOException, InterruptedException {
    Map<Long, RunFacts> runs = new LinkedHashMap<>();
    Instant from = since.truncatedTo(ChronoUnit.SECONDS);
    actions.latestRuns(workflow).stream()
        .filter(run -> !requireNonNullElse(run.createdAt(), from).isBefore(from))
        .forEach(run -> runs.put(run.id(), RunFacts.of(run)));
    Instant until = null;
    while (true) {
      Pages<Run> pages =
          actions.runs(
              workflow, Map.of("created", until == null ? ">=" + from : from + ".." + until));
      Instant oldest = null;
      int listed = 0;
      while (pages.hasNext() && listed < CAP) {
        for (Run run : pages.next()) {
          runs.putIfAbsent(run.id(), RunFacts.of(run));
          oldest = run.createdAt() == null ? oldest : run.createdAt();
          listed++;
        }
      }
      if (listed < CAP || oldest == null) {
        return runs.values();
      }
      if (until != null && !oldest.isBefore(until)) {
        say.accept(
            "warning: 1,000 runs or more began at "
                + until
                + ", and GitHub lists no more; import them with --workflow, one at a time");
        oldest = until.minusSeconds(1);
      }
      if (oldest.isBefore(from)) {
        return runs.values();
      }
      until = oldest;
      say.accept("Listed " + runs.size() + " runs, back to " + until);
    }
  }
}
