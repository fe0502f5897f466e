package furlong.machines.shell;

import static furlong.support.process.Words.quote;

import furlong.batch.Attempt;
import furlong.batch.plan.Cell;
import furlong.model.Measure;
import furlong.model.MeasurementBuilder;
import furlong.suite.Fixture;
import furlong.suite.Toolchain;
import furlong.suite.Tree;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import java.io.IOException;
import java.time.Duration;

/** One attempt of a cell, the same on every machine: caches, checkout, install, test. */
final class CellAttempt {
  private final Attempt attempt;
  private final Cell cell;
  private final Session session;
  private final Timeline timeline;
  private final MeasurementBuilder measurement;
  private final Log log;
  private final String directory;
  private final String warmStore;
  private final Caches caches;
  private String exports;
  private Duration left;

  CellAttempt(Steps.Context running) throws IOException {
    this.attempt = running.attempt();
    this.cell = attempt.cell();
    this.session = running.session();
    this.timeline = running.timeline();
    this.measurement = running.measurement();
    this.log = running.log().get();
    this.left = running.limit();
    String own = "/" + attempt.arm().name() + "/" + cell.fixtureName();
    // Build caches key on absolute paths, so these must not differ from one attempt to the next.
    this.directory = session.workDirectory() + own;
    this.warmStore = session.warmDirectory() + own;
    this.caches = Caches.of(cell.fixture(), directory + "/caches");
    this.exports = caches.exports() + Scripts.confineGit(directory);
  }

  /**
   * Runs the cell, and gives the exit of the first command that failed, or else that of the tests.
   */
  Exit run(Tree tree) throws IOException, InterruptedException {
    timeline.untimed(() -> session.housekeep(preparation()));
    measurement.addTimes(Measure.CHECKOUT, session.place(tree, directory + "/tree"));
    Exit exit = commands();
    timeline.untimed(
        () -> {
          session.quiesce();
          if (attempt.isWarmUp() && exit.succeeded()) {
            session.housekeep(caches.saveTo(warmStore, attempt.key()));
          }
        });
    return exit;
  }

  private String preparation() {
    boolean warm = cell.scenario().usesCaches() && !attempt.isWarmUp();
    return Scripts.remove(directory)
        + ("mkdir -p " + quote(directory) + "\n")
        + Scripts.fenceGit(directory)
        + (warm ? caches.restoreFrom(warmStore) : "")
        + caches.create();
  }

  private Exit commands() throws IOException, InterruptedException {
    Fixture fixture = cell.fixture();
    if (fixture.toolchain() == Toolchain.PYTHON_PIP) {
      // A bare `pip install` would otherwise change the machine's own Python.
      String venv = quote(directory + "/venv");
      Exit made = step(Measure.TOOLCHAIN, "python3 -m venv " + venv);
      if (!made.succeeded()) {
        throw new IOException("python3 cannot make a virtual environment; install python3-venv");
      }
      exports += "export VIRTUAL_ENV=" + venv + " PATH=" + venv + "/bin:\"$PATH\"; ";
    }
    measurement.addTimes(Measure.START, timeline.now());
    if (fixture.install() != null) {
      Exit installed = step(Measure.INSTALL, fixture.install());
      if (!installed.succeeded()) {
        measurement.note("install failed");
        return installed;
      }
    }
    return step(Measure.TEST, fixture.test());
  }

  private Exit step(Measure measure, String script) throws IOException, InterruptedException {
    log.println("$ " + script);
    Exit exit = session.step(exports + script, directory + "/tree", log, left);
    left = left.minus(exit.elapsed());
    timeline.add(
        measure == Measure.TOOLCHAIN ? Timeline.BOOTSTRAP : Timeline.COMMAND, exit.elapsed());
    measurement.addTimes(measure, exit.elapsed());
    if (measure == Measure.TEST && !exit.timedOut()) {
      measurement.addTimes(Measure.VERDICT, timeline.now());
    }
    return exit;
  }
}
