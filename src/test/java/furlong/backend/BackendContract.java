package furlong.backend;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.observation.Measure;
import furlong.observation.Observation;
import furlong.observation.Outcome;
import furlong.suite.Arm;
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
public interface BackendContract {
  /** A user whose working directory may be filled with a suite. */
  Cli user();

  /**
   * The arm under test. It is asked for once the suite is written, with the fixtures {@code
   * passes}, {@code fails} and {@code hangs}, so a stand-in can be set up here.
   */
  Arm arm() throws Exception;

  Backend backend(BatchContext context) throws Exception;

  /** Whatever the batch still holds: directories, processes, machines, branches. */
  List<String> leftovers() throws Exception;

  /** The GitHub repository, for a kind that needs one. */
  default String repo() {
    return null;
  }

  @Test
  default void aPassingAttemptIsObservedWithItsTimes() throws Exception {
    Trial trial = trial("passes");
    Observation seen = trial.batch.run(trial.backend, trial.attempt).observations().get(0);
    trial.backend.close();

    assertThat(seen.outcome()).as(seen.note()).isEqualTo(Outcome.SUCCESS);
    assertThat(List.of(seen.arm(), seen.fixture(), seen.scenario(), seen.repeat()))
        .isEqualTo(List.of(trial.attempt.arm().name(), "passes", "baseline", 3));
    assertThat(seen.clock()).isNotNull();
    assertThat(Stream.of(Measure.TEST, Measure.VERDICT, Measure.TOTAL).map(seen::time).toList())
        .doesNotContainNull()
        .isSorted();
    assertThat(trial.backend.needs(trial.attempt.arm())).allMatch(need -> need.limit() > 0);
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void failingWorkIsAFailureAndNoError() throws Exception {
    Trial trial = trial("fails");
    Observation seen = trial.batch.run(trial.backend, trial.attempt).observations().get(0);
    trial.backend.close();

    assertThat(seen.outcome()).as(seen.note()).isEqualTo(Outcome.FAILURE);
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void aCancelledAttemptEndsWithoutSuccess() throws Exception {
    Trial trial = trial("hangs");
    trial.backend.start(trial.attempt);
    assertThat(trial.backend.poll(trial.attempt)).isInstanceOf(Status.Running.class);
    assertThat(trial.backend.find(trial.attempt)).isTrue();

    trial.backend.cancel(trial.attempt);
    Status status = trial.batch.await(trial.backend, trial.attempt);
    trial.backend.release(trial.attempt);
    trial.backend.close();

    if (status instanceof Status.Finished finished) {
      assertThat(finished.observations().get(0).outcome()).isEqualTo(Outcome.CANCELLED);
    }
    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void aKeyThatWasNeverStartedGivesNoObservation() throws Exception {
    Trial trial = trial("passes");
    if (trial.backend.find(trial.attempt)) {
      assertThat(trial.batch.await(trial.backend, trial.attempt)).isInstanceOf(Status.Lost.class);
    }
    trial.backend.release(trial.attempt);
    trial.backend.close();

    assertThat(leftovers()).isEmpty();
  }

  @Test
  default void anotherInstanceCleansUpFromTheNotesAndMayDoSoTwice() throws Exception {
    Trial trial = trial("passes");
    trial.backend.start(trial.attempt);
    trial.batch.await(trial.backend, trial.attempt);

    Backend later = backend(trial.batch.context());
    later.release(trial.attempt);
    later.release(trial.attempt);
    later.close();
    later.close();
    List<String> left = leftovers();
    trial.backend.close();

    assertThat(left).isEmpty();
  }

  /** A checked backend and an attempt for it. */
  record Trial(TestingBatch batch, Backend backend, Attempt attempt) {}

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
                List.of(cell),
                suite,
                false,
                null,
                repo(),
                Work.DEFAULT_ACCOUNT_LIMIT));
    Backend backend = backend(batch.context());
    backend.check(List.of(arm));
    return new Trial(batch, backend, batch.attempt(arm, cell, 3));
  }
}
