package furlong.race;

import furlong.batch.BatchContext;
import furlong.batch.Notes;
import furlong.github.Actions;
import furlong.github.Run;
import furlong.machines.github.Connection;
import furlong.support.input.BadInputException;
import furlong.support.time.Backoff;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a race's runs leave that outlives its branches: artifacts, whose storage is billed, and
 * caches, which would push out those of real runs.
 */
final class RunLeftovers {
  /** This note is present for as long as an arm's branch and its caches exist. */
  private static final String WARM_NOTE = "race/warm/";

  private static final String ARTIFACTS_NOTE = "race/artifacts/";

  /**
   * How long to wait for a cancelled run, whose steps with {@code always()} can still upload
   * artifacts.
   */
  private static final Duration TO_STOP = Duration.ofMinutes(1);

  private final BatchContext context;
  private final Notes notes;

  RunLeftovers(BatchContext context) {
    this.context = context;
    this.notes = context.notes();
  }

  boolean exist() {
    return !notes.startingWith(WARM_NOTE).isEmpty()
        || !notes.startingWith(ARTIFACTS_NOTE).isEmpty();
  }

  boolean hasCaches(String branch) {
    return notes.get(WARM_NOTE + branch).isPresent();
  }

  void expectCaches(String branch) throws IOException {
    if (!hasCaches(branch)) {
      notes.put(WARM_NOTE + branch, "");
    }
  }

  void expectArtifacts(long run) throws IOException {
    if (notes.get(ARTIFACTS_NOTE + run).isEmpty()) {
      notes.put(ARTIFACTS_NOTE + run, "");
    }
  }

  void deleteArtifacts(Connection github) throws IOException, InterruptedException {
    for (String note : notes.startingWith(ARTIFACTS_NOTE).keySet()) {
      long run = Long.parseLong(note.substring(ARTIFACTS_NOTE.length()));
      try {
        github.repository().actions().deleteArtifacts(run);
      } catch (BadInputException refused) {
        warn("the artifacts of run " + run + " stay until they expire", refused);
      }
      notes.remove(note);
    }
  }

  void deleteAll(Connection github) throws IOException, InterruptedException {
    Actions actions = github.repository().actions();
    for (long run : github.watch().stopped()) {
      expectArtifacts(run);
    }
    awaitEnd(actions, new ArrayList<>(github.watch().stopped()));
    deleteArtifacts(github);
    for (String note : notes.startingWith(WARM_NOTE).keySet()) {
      String branch = note.substring(WARM_NOTE.length());
      try {
        actions.deleteCaches(branch);
      } catch (BadInputException refused) {
        warn("the caches of " + branch + " stay until GitHub evicts them, after 7 days", refused);
      }
      notes.remove(note);
    }
  }

  private void awaitEnd(Actions actions, List<Long> runs) throws IOException, InterruptedException {
    new Backoff(
            context.environment().pacer(), TO_STOP, Duration.ofSeconds(2), Duration.ofSeconds(8))
        .until(
            () -> {
              while (!runs.isEmpty()
                  && actions.run(runs.get(0)).map(Run::isCompleted).orElse(true)) {
                runs.remove(0);
              }
              return Optional.of(runs).filter(List::isEmpty);
            });
  }

  private void warn(String what, BadInputException refused) {
    context.say().accept("warning: " + what + ": " + refused.getMessage());
  }
}
