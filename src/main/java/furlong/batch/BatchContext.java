package furlong.batch;

import furlong.batch.plan.Work;
import furlong.model.Arm;
import furlong.suite.Suite;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a driver is given for one batch.
 *
 * @param id unique, such as {@code 20270101-120000-3fa9c1}
 * @param logs a private directory that outlives the batch; the first to write there makes it
 * @param scratch a private directory that is removed after {@link Driver#close}; the first to use
 *     it makes it
 * @param suite loads the suite on first use; only cells need it
 * @param say shows the user a line without disturbing the progress bar
 * @param wake makes the scheduler poll now; any thread may call it
 */
public record BatchContext(
    String id,
    Work work,
    Environment environment,
    Secrets secrets,
    Notes notes,
    Path logs,
    Path scratch,
    Supplier<Suite> suite,
    Consumer<String> say,
    Runnable wake,
    Waiting waiting) {
  /** Tells the user something now, and again in the results. */
  public void caveat(String name, String text) throws IOException {
    if (!notes.get(Notes.CAVEAT + name).equals(Optional.of(text))) {
      notes.put(Notes.CAVEAT + name, text);
      say.accept(text);
    }
  }

  /** Starts no further attempt on the arm. */
  public void giveUp(Arm arm) throws IOException {
    notes.put(Notes.GIVEN_UP + arm.name(), "");
  }

  public boolean hasGivenUp(Arm arm) {
    return notes.get(Notes.GIVEN_UP + arm.name()).isPresent();
  }
}
