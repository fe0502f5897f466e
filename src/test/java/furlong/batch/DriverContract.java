package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.batch.plan.Work;
import furlong.model.Arm;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.testing.Cli;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the scheduler relies on from every kind of arm. */
@Timeout(180)
public interface DriverContract {
  /** A user whose working directory may be filled with a suite. */
  Cli user();

  /**
   * The arm under test. It is asked for once the suite is written, with the fixtures {@code
   * passes}, {@code fails} and {@code hangs}, so a stand-in can be set up here.
   */
  Arm arm() throws Exception;

  Driver driver(BatchContext context) throws Exception;

  /** Whatever the batch still holds: directories, processes, machines, branches. */
  List<String> leftovers() throws Exception;

  /** The GitHub repository, for a kind that needs one. */
  default String repo() {
    return null;
  }

  @Test
  default void aPassingAttemptIsObservedWithItsTimes() throws Exception {
    Trial trial = trial("passes");
    Measurement seen = trial.batch.run(trial.driver, trial.attempt).measurements().get(0);
    trial.driver.close();

    assertThat(seen.outcome()).as(seen.note()).isEqualTo(Outcome.SUCCESS);
    assertThat(List.of(seen.arm(), seen.fixture(), seen.scenario(), seen.repeat()))
        .isEqualTo(List.of(trial.attempt.arm().name(), "passes", "baseline", 3));
    assertThat(seen.clock()).isNotNull();
    assertThat(Stream.of(Measure.TEST, Measure.VERDICT, Measure.TOTAL).map(seen::time).toList())
        .doesNotContainNull()
        .isSorted();
    assertThat(trial.driver.needs(trial.attempt.arm())).allMatch(need -> need.limit() > 0);
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void failingWorkIsAFailureAndNoError() throws Exception {
    Trial trial = trial("fails");
    Measurement seen = trial.batch.run(trial.driver, trial.attempt).measurements().get(0);
    trial.driver.close();

    assertThat(seen.outcome()).as(seen.note()).isEqualTo(Outcome.FAILURE);
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void aCancelledAttemptEndsWithoutSuccess() throws Exception {
    Trial trial = trial("hangs");
    trial.driver.start(trial.attempt);
    assertThat(trial.driver.poll(trial.attempt)).isInstanceOf(Status.Running.class);
    assertThat(trial.driver.find(trial.attempt)).isTrue();

    trial.driver.cancel(trial.attempt);
    Status status = trial.batch.await(trial.driver, trial.attempt);
    trial.driver.release(trial.attempt);
    trial.driver.close();

    if (status instanceof Status.Finished finished) {
      assertThat(finished.measurements().get(0).outcome()).isEqualTo(Outcome.CANCELLED);
    }
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void aKeyThatWasNeverStartedGivesNoMeasurement() throws Exception {
    Trial trial = trial("passes");
    if (trial.driver.find(trial.attempt)) {
      assertThat(trial.batch.await(trial.driver, trial.attempt)).isInstanceOf(Status.Lost.class);
    }
    trial.driver.release(trial.attempt);
    trial.driver.close();

    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void anotherInstanceCleansUpFromTheNotesAndMayDoSoTwice() throws Exception {
    Trial trial = trial("passes");
    trial.driver.start(trial.attempt);
    trial.batch.await(trial.driver, trial.attempt);

    Driver later = driver(trial.batch.context());
    later.release(trial.attempt);
    later.release(trial.attempt);
    later.close();
    later.close();
    List<String> left = leftovers();
    trial.driver.close();

    assertThat(left).isEmpty();
  }

  /** A checked driver and an attempt for it. */
  record Trial(TestingBatch batch, Driver driver, Attempt attempt) {}

  private Trial trial(String name) throws Exception {
    StringBuilder fixtures = new StringBuilder();
    new TreeMap<>(Map.of("passes", "test -f file", "fails", "exit 3", "hangs", "sleep 600"))
        .forEach(
            (fixture, test) -> {
              user().write("fixtures/" + fixture + "/file", "text\n");
              fixtures.append("[[fixture]]\nname = '" + fixture + "'\ntest = '" + test + "'\n");
            });
    user().write("fixtures.toml", fixtures.toString());
    Arm arm = arm();
    Fixture fixture = TestingBatch.suiteOf(user()).fixture(name);
    Cell cell = new Cell(fixture, Scenario.unedited(fixture, Scenario.BASELINE));
    String suite = user().path("").toString();
    TestingBatch batch =
        new TestingBatch(
            user(),
            new Work(
                List.of(arm),
                new Cells(List.of(cell)),
                suite,
                false,
                null,
                repo(),
                Work.DEFAULT_ACCOUNT_LIMIT));
    Driver driver = driver(batch.context());
    driver.check(List.of(arm));
    return new Trial(batch, driver, batch.attempt(arm, cell, 3));
  }
}
