package furlong.machines.shell;

import furlong.batch.BatchContext;
import furlong.batch.plan.UserCommand;
import furlong.model.Arm;
import furlong.model.Measure;
import furlong.support.process.Exit;
import java.io.IOException;
import java.time.Duration;

/** The steps of one command of the user's, whose output passes through. */
final class CommandSteps implements Steps {
  private final BatchContext batch;
  private final UserCommand command;
  private final SentCheckout checkout;

  CommandSteps(BatchContext batch, UserCommand command) {
    this.batch = batch;
    this.command = command;
    this.checkout = new SentCheckout(batch, command);
  }

  @Override
  public void prepare() throws IOException, InterruptedException {
    for (Arm arm : batch.work().arms()) {
      if (arm.machine().isRemote()) {
        checkout.prepare();
      } else if (Boolean.TRUE.equals(command.cold())) {
        batch
            .say()
            .accept(
                "note: "
                    + arm.name()
                    + " runs in your own directory with your own caches, so --cold only labels its attempts");
      }
    }
  }

  @Override
  public Exit run(Context running) throws IOException, InterruptedException {
    Exit exit = running.session().run(command, checkout, running.limit());
    Duration end = running.timeline().now();
    running.timeline().add(Timeline.COMMAND, exit.elapsed());
    running
        .measurement()
        .addTimes(Measure.START, end.minus(exit.elapsed()))
        .addTimes(Measure.TEST, exit.elapsed());
    if (!exit.timedOut()) {
      running.measurement().addTimes(Measure.VERDICT, end);
    }
    return exit;
  }
}
