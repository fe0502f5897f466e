package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import furlong.github.Actions;
import furlong.github.Pages;
import furlong.github.Run;
import furlong.model.Stretch;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists the runs of a stretch of time, newest first and a page at a time. It reads on until it
 * meets an older run, which shows that GitHub has deleted none of them for their age.
 */
final class RunPages {
  /** GitHub gives only the newest runs that match a filter. */
  private static final int CAP = 1000;

  final Stretch stretch;
  final ListedWorkflows.@Nullable Chosen workflow;

  private final Actions actions;
  private final Consumer<String> say;
  private final Set<Long> seen = new HashSet<>();
  private Pages<Run> pages;
  private Instant until;
  private Instant oldest;
  private int listed;
  private boolean sawOlder;
  private boolean ended;

  /**
   * Sends nothing yet.
   *
   * @param workflow absent for all
   * @param endsNow whether the newest runs are wanted, which a listing with a filter is slow to
   *     show
   */
  RunPages(
      Stretch stretch,
      boolean endsNow,
      ListedWorkflows.@Nullable Chosen workflow,
      Actions actions,
      Consumer<String> say) {
    this.stretch = stretch;
    this.workflow = workflow;
    this.actions = actions;
    this.say = say;
    this.until = stretch.to();
    this.oldest = stretch.to();
    this.pages =
        actions.runs(
            workflow == null ? null : workflow.id(),
            endsNow ? Map.of() : Map.of("created", "<=" + until));
  }

  boolean hasNext() {
    return !ended;
  }

  /** Whether the repository has a run from before the stretch. */
  boolean sawOlder() {
    return sawOlder;
  }

  /** The next runs, none of which has been given before. There may be none. */
  List<Run> next() throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (Run run : pages.next()) {
      Instant created = requireNonNullElse(run.createdAt(), oldest);
      listed++;
      sawOlder |= created.isBefore(stretch.from());
      if (!created.isBefore(stretch.from()) && seen.add(run.id())) {
        runs.add(run);
        oldest = created.isBefore(oldest) ? created : oldest;
      }
    }
    ended = sawOlder || (!pages.hasNext() && listed < CAP);
    if (!ended && listed >= CAP) {
      askFurtherBack();
    }
    return runs;
  }

  /**
   * Each further query ends at the second where the last one stopped, since more runs may share
   * that second.
   */
  private void askFurtherBack() {
    if (!oldest.isBefore(until)) {
      say.accept(
          "warning: 1,000 runs or more began at "
              + until
              + ", and GitHub lists no more; import them with --workflow, one at a time");
      oldest = until.minusSeconds(1);
    }
    until = oldest;
    listed = 0;
    pages = actions.runs(workflow == null ? null : workflow.id(), Map.of("created", "<=" + until));
  }
}
