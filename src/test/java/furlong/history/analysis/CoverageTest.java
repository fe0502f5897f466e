package furlong.history.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Filter;
import furlong.model.ImportedJob;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CoverageTest {
  private static final Instant START = Instant.parse("2026-03-02T12:00:00Z");

  private Coverage coverage = new Coverage(Filter.of("", START, List.of(), ""));

  @Test
  void leavesOutTheTimeBetweenTwoImportsOfFiles() {
    IntStream.concat(IntStream.range(0, 14), IntStream.range(30, 44)).forEach(this::fromFile);

    assertThat(coverage.of("acme/shop", "CI")).hasDays(28);
  }

  @Test
  void keepsWeekendsAndTheSilencesOfAQuietRepository() {
    IntStream.of(0, 1, 2, 3, 4, 7, 8, 9, 10, 15, 16).forEach(this::fromFile);
    assertThat(coverage.of("acme/shop", "CI")).hasDays(17);

    coverage = new Coverage(Filter.of("", START, List.of(), ""));
    IntStream.of(0, 10, 17, 40, 44, 59).forEach(this::fromFile);
    assertThat(coverage.of("acme/shop", "CI")).hasDays(60);
  }

  @Test
  void joinsWhatImportsRecordedAndHonoursSince() {
    coverage = new Coverage(Filter.of("95d", day(100), List.of(), ""));
    add(20, "CI", new Stretch(day(0), day(30)), false);
    add(35, "CI", new Stretch(day(10), day(40)), false);
    add(99, "CI", new Stretch(day(98), day(100)), false);
    add(60, "Nightly", new Stretch(day(50), day(100)), true);

    assertThat(coverage.stretches("acme/shop", "CI"))
        .containsExactly(new Stretch(day(5), day(40)), new Stretch(day(98), day(100)));
    assertThat(coverage.of("acme/shop", "Nightly")).hasDays(85);
  }

  private void fromFile(int day) {
    add(day, "CI", null, false);
  }

  private void add(int day, String workflow, @Nullable Stretch covered, boolean alone) {
    WorkflowRunBuilder run = WorkflowRun.builder();
    run.repository("acme/shop");
    run.workflow(workflow);
    run.covered(covered);
    run.importedAlone(alone);
    coverage.add(
        new ImportedJob(day, "test", List.of(), false, null, run.build())
            .measurement(null, day(day), day(day))
            .build());
  }

  private static Instant day(int number) {
    return START.plus(Duration.ofDays(number));
  }
}
