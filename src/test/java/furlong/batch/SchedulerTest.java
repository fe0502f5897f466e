package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.model.Arm;
import furlong.model.Design;
import furlong.model.Machine;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Price;
import furlong.model.Results;
import furlong.model.Rounding;
import furlong.model.Variant;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** The scheduler's promises, over random plans, on a provider in virtual time. */
class SchedulerTest {
  private static final Price CENT_A_MINUTE =
      new Price(
          "any",
          "acme",
          "x86_64",
          2,
          new BigDecimal("0.6"),
          "USD",
          Rounding.MINUTE,
          Duration.ZERO,
          LocalDate.EPOCH,
          "source",
          null);
  private static final Scheduler.Listener DEAF =
      new Scheduler.Listener() {
        @Override
        public void finished(Attempt attempt, Status.Finished result, long skipped) {}

        @Override
        public void lost(Attempt attempt, String reason) {}
      };

  private VirtualPacer pacer;
  private Path home;
  private Environment environment;
  private List<String> recorded;

  @BeforeTry
  void makeUser() throws IOException {
    pacer = new VirtualPacer(Instant.EPOCH);
    home = Files.createTempDirectory("scheduler");
    environment =
        new Cli(home)
            .pacer(pacer)
            .environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    recorded = new ArrayList<>();
  }

  @AfterTry
  void removeUser() throws IOException {
    Disk.remove(home);
  }

  private void create(int arms, int repeats, boolean auto, boolean warm, BigDecimal maxUsd)
      throws IOException {
    List<Arm> all =
        IntStream.range(0, arms)
            .mapToObj(i -> new Arm("arm" + i, new Machine.Local(null), Variant.NONE, CENT_A_MINUTE))
            .toList();
    Cells cells =
        new Cells(
            Stream.of("a", "b")
                .map(name -> Fixture.ofCommands(name, null, "true"))
                .map(fixture -> new Cell(fixture, Scenario.unedited(fixture, Scenario.BASELINE)))
                .toList());
    Plan plan =
        new Plan(
            new Work(all, cells, null, warm, null, null, 20),
            new Design(auto, repeats, "arm0", null, 0.05, 42),
            "",
            new Results.Source("", "", "", ""),
            null,
            new Plan.Ledger("store", Map.of()),
            maxUsd == null ? null : new CostLimit(Map.of("USD", maxUsd)),
            List.of());
    try (Batch batch = Batch.create(environment, "test", plan)) {
      batch.persist();
    }
  }

  /**
   * Resumes after each kill, until the scheduler ends by itself. A sequential cell drops its second
   * arm after two rounds, and stops after three.
   */
  private List<Measurement> play(FakeCloud cloud) throws IOException, InterruptedException {
    while (true) {
      try (Batch batch = Batch.open(environment, "test").orElseThrow()) {
        Drivers drivers = new Drivers(batch.plan().work().arms(), arm -> cloud);
        Recorder recorder =
            (attempt, measurement, again) -> {
              if (!again || !recorded.contains(attempt.key())) {
                recorded.add(attempt.key());
              }
            };
        Scheduler scheduler =
            new Scheduler(
                batch,
                drivers,
                cell ->
                    switch (cell.get(cell.size() - 1).repeat()) {
                      case 1 -> Set.of("arm0", "arm1", "arm2");
                      case 2 -> Set.of("arm0", "arm2");
                      default -> Set.of();
                    },
                recorder,
                pacer,
                new WakeSignal());
        scheduler.run(DEAF, attempt -> {});
        assertThat(BatchCleanup.run(batch, drivers, scheduler.inFlight())).isEmpty();
        return batch.measurements();
      } catch (FakeCloud.Kill kill) {
        pacer.advance(Duration.ofSeconds(20));
      }
    }
  }

  @Property(seed = "1", tries = 25)
  void killedAnywhereItRunsEachSlotOnceAndLeavesNothing(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 3) int arms,
      @ForAll @IntRange(min = 1, max = 7) int limit,
      @ForAll boolean auto,
      @ForAll boolean warm)
      throws Exception {
    create(arms, 4, auto, warm, null);
    FakeCloud cloud = new FakeCloud(seed, pacer, limit);
    cloud.killChance = 0.08;
    cloud.lossChance = 0.05;

    List<Measurement> measurements = play(cloud);

    int measured = 2 * (auto ? 3 * arms - (arms > 1 ? 1 : 0) : 4 * arms);
    assertThat(measurements).hasSize(measured).allMatch(Measurement::succeeded);
    assertThat(measurements)
        .extracting(run -> run.fixture() + run.arm() + run.repeat())
        .doesNotHaveDuplicates();
    assertThat(cloud.runs).hasSize(measured + (warm ? 2 * arms : 0));
    assertThat(recorded)
        .containsExactlyInAnyOrderElementsOf(measurements.stream().map(Measurement::note).toList());
    assertThat(cloud.held).isEmpty();
    assertThat(cloud.mostHeld).isLessThanOrEqualTo(limit);
  }

  @Property(seed = "2", tries = 8)
  void aRoundsArmsStartTogetherAndOnlyAfterTheWarmUp(
      @ForAll long seed, @ForAll @IntRange(min = 3, max = 10) int limit) throws Exception {
    create(3, 4, false, true, null);
    FakeCloud cloud = new FakeCloud(seed, pacer, limit);

    play(cloud);

    Map<String, List<FakeCloud.Run>> rounds =
        cloud.runs.values().stream()
            .collect(
                Collectors.groupingBy(
                    run -> run.attempt().workload().fixtureName() + run.attempt().round()));
    assertThat(rounds)
        .hasSize(10)
        .allSatisfy(
            (name, round) ->
                assertThat(round)
                    .extracting(FakeCloud.Run::from)
                    .containsOnly(round.get(0).from()));
    assertThat(rounds.get("a0"))
        .allSatisfy(
            warmUp ->
                assertThat(warmUp.until()).isLessThanOrEqualTo(rounds.get("a1").get(0).from()));
    assertThat(cloud.mostHeld)
        .as("rounds overlap where they fit")
        .isGreaterThanOrEqualTo(limit - 2);
  }

  @Property(seed = "3", tries = 12)
  void spendingNeverPassesTheLimit(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 60) int cents) throws Exception {
    BigDecimal limit = BigDecimal.valueOf(cents, 2);
    create(2, 10, false, false, limit);
    FakeCloud cloud = new FakeCloud(seed, pacer, 20);

    play(cloud);

    BigDecimal billed =
        cloud.runs.values().stream()
            .map(run -> CENT_A_MINUTE.bill(run.until().minus(run.from())).amount())
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    assertThat(billed)
        .isLessThanOrEqualTo(limit)
        .isGreaterThan(limit.subtract(new BigDecimal("0.04")));
    assertThat(cloud.held).isEmpty();
  }

  @Property(seed = "4", tries = 1)
  void anArmThatLosesEveryAttemptEndsInErrorsNotALoop(@ForAll long seed) throws Exception {
    create(1, 1, false, false, null);
    FakeCloud cloud = new FakeCloud(seed, pacer, 1);
    cloud.lossChance = 1;

    assertThat(play(cloud))
        .hasSize(2)
        .allMatch(run -> run.outcome() == Outcome.ERROR && "no run showed".equals(run.note()));
  }
}
