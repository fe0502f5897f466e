package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import furlong.github.Actions;
import furlong.github.Pages;
import furlong.github.Run;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists every run since a moment, newest first and a page at a time, although GitHub gives only the
 * newest 1,000 that match a query.
 */
final class RunListing {
  private static final int CAP = 1000;

  private final Instant from;
  private final @Nullable String workflow;
  private final Actions actions;
  private final Consumer<String> say;
  private final Set<Long> seen = new HashSet<>();
  private @Nullable Pages<Run> pages;
  private @Nullable Instant until;
  private @Nullable Instant oldest;
  private int listed;
  private long expected;
  private boolean ended;

  /** {@code workflow} is its file name or id; absent for all. */
  RunListing(Instant since, @Nullable String workflow, Actions actions, Consumer<String> say) {
    this.from = since.truncatedTo(ChronoUnit.SECONDS);
    this.workflow = workflow;
    this.actions = actions;
    this.say = say;
  }

  boolean hasNext() {
    return !ended;
  }

  /** How many runs there seem to be in all. */
  long expected() {
    return Math.max(expected, seen.size());
  }

  /** The next runs, none of which has been given before. There may be none. */
  List<Run> next() throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    if (pages == null) {
      // A filtered listing is slow to show a new run.
      actions.latestRuns(workflow).stream()
          .filter(run -> !requireNonNullElse(run.createdAt(), from).isBefore(from))
          .forEach(runs::add);
      pages = actions.runs(workflow, Map.of("created", ">=" + from));
    }
    for (Run run : pages.next()) {
      runs.add(run);
      oldest = run.createdAt() == null ? oldest : run.createdAt();
      expected = ++listed == 1 ? seen.size() + pages.total() : expected;
    }
    if (!pages.hasNext() || listed >= CAP) {
      askFurtherBack();
    }
    runs.removeIf(run -> !seen.add(run.id()));
    return runs;
  }

  /**
   * Each further query ends at the second where the last one stopped, since more runs may share
   * that second.
   */
  private void askFurtherBack() {
    if (listed >= CAP && oldest != null && until != null && !oldest.isBefore(until)) {
      say.accept(
          "warning: 1,000 runs or more began at "
              + until
              + ", and GitHub lists no more; import them with --workflow, one at a time");
      oldest = until.minusSeconds(1);
    }
    ended = listed < CAP || oldest == null || oldest.isBefore(from);
    if (!ended) {
      until = oldest;
      listed = 0;
      pages = actions.runs(workflow, Map.of("created", from + ".." + until));
    }
  }
}
