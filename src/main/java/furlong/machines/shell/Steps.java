package furlong.machines.shell;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.model.MeasurementBuilder;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IOSupplier;

/** What the attempts of one kind of task do on a machine, whichever machine that is. */
interface Steps {
  /**
   * An attempt whose session is open.
   *
   * @param limit how long the attempt's commands may take
   * @param log opens the attempt's log, for steps whose output is not shown
   */
  record Context(
      Attempt attempt,
      Session session,
      Timeline timeline,
      MeasurementBuilder measurement,
      Duration limit,
      IOSupplier<Log> log) {}

  static Steps of(BatchContext batch) {
    return batch
        .work()
        .task()
        .match(
            cells -> new CellSteps(batch, cells),
            command -> new CommandSteps(batch, command),
            compared -> new ComparedSteps(batch, compared),
            workflow -> {
              throw new IllegalArgumentException("a workflow runs only on GitHub");
            });
  }

  /** Gets ready what the attempts will need, once the batch's machines have been checked. */
  void prepare() throws IOException, InterruptedException;

  /** Runs one attempt, adds its times to the measurement, and tells how its last command ended. */
  Exit run(Context running) throws IOException, InterruptedException;
}
