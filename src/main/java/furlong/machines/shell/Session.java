package furlong.machines.shell;

import furlong.batch.plan.UserCommand;
import furlong.git.Checkout;
import furlong.model.MeasurementBuilder;
import furlong.suite.Tree;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One attempt's use of a machine. */
interface Session {
  /** Waits for its turn and makes the machine ready. */
  void open() throws IOException, InterruptedException;

  /**
   * Runs the user's command with its streams passing through. A remote machine is sent the checkout
   * first.
   */
  Exit run(UserCommand command, SentCheckout checkout, Duration limit)
      throws IOException, InterruptedException;

  /** The directory on the machine that this attempt may fill. It is the same for each attempt. */
  String workDirectory();

  /** The directory on the machine where warm caches are kept. */
  String warmDirectory();

  /** Runs a bash script of Furlong's own, which must succeed. */
  void housekeep(String script) throws IOException, InterruptedException;

  /** Puts the files into a new directory on the machine, and gives the time that this took. */
  Duration place(Tree tree, String directory) throws IOException, InterruptedException;

  /** Runs a fixture's command. What it leaves in the background lives until {@link #quiesce}. */
  Exit step(String script, String directory, Log log, Duration limit)
      throws IOException, InterruptedException;

  /** Runs a program of the user's. What it leaves in the background lives until the batch ends. */
  Exit shell(List<String> words, String directory, OutputStream output, Duration limit)
      throws IOException, InterruptedException;

  /** Puts a throwaway copy on the machine until the batch ends, and gives its directory there. */
  String keep(Checkout copy) throws IOException, InterruptedException;

  /** The text of a small file on the machine; empty if there is none. */
  String read(String file) throws IOException, InterruptedException;

  MachineFacts facts();

  /** The arms that have been set up on this machine, by name. The caller adds to it. */
  Map<String, ReadyArm> readyArms();

  /** Ends every process that the attempt started, and completes its log. */
  void quiesce() throws IOException, InterruptedException;

  /**
   * Ends the attempt's use of the machine, however far it came.
   *
   * @param completed whether its commands came to their own end
   */
  void close(boolean completed) throws IOException, InterruptedException;

  /** Adds what only the host knows, such as the cost, once the session is closed. */
  void describe(MeasurementBuilder measurement);
}
