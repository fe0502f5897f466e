package furlong.history.importing;

import furlong.output.Units;
import furlong.support.process.Environment;
import furlong.support.process.Progress;

/**
 * Shows how far an import from the API has got. The client's waits are shown through it too, so
 * that they do not tear its bar.
 */
final class ImportProgress implements AutoCloseable {
  private static final int RUNS_A_LINE = 1000;

  private final Environment environment;
  private Progress progress;
  private long listed;

  ImportProgress(Environment environment) {
    this.environment = environment;
    this.progress = new Progress(environment, "", 0, 0, false);
  }

  void say(String line) {
    progress.say(line);
  }

  void listed(long runs) {
    if (runs / RUNS_A_LINE > listed / RUNS_A_LINE) {
      say("Listed " + Units.count(runs, "run"));
    }
    listed = runs;
  }

  void beginReading(long steps) {
    progress = new Progress(environment, "Importing", steps);
  }

  void read(long runs) {
    progress.step("Read the jobs of " + Units.count(runs, "run"), false);
  }

  @Override
  public void close() {
    progress.close();
    progress = new Progress(environment, "", 0, 0, false);
  }
}
