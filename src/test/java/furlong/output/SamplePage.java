package furlong.output;

import static furlong.output.Recording.costing;
import static org.assertj.core.api.Assertions.assertThatCode;

import furlong.model.Outcome;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A page of each kind, and of each awkward shape, made through the command line. */
enum SamplePage {
  ONE_ARM(user -> compare(user, new Recording().arm("local", 4.2))),
  TWELVE_ARMS(user -> compare(user, twelveArms())),
  LONG_NAMES(
      user ->
          compare(
              user,
              new Recording()
                  .cell("w".repeat(200), "ジョブ".repeat(20))
                  .arm("x".repeat(150), costing("0.01", "USD"), 9, 8, 9)
                  .arm("y".repeat(150), costing("0.02", "USD"), 4, 5, 4))),
  ALL_FAILURES(user -> compare(user, new Recording().arm("a", -9, -8, -9).arm("b", -4, -5, -4))),
  AWKWARD_NAMES(user -> compare(user, FormatsTest.awkward())),
  TREND(user -> history(user, "trend")),
  FORECAST(user -> history(user, "forecast")),
  AUDIT(user -> user.run("audit", "--example", "--out", SamplePage.PAGE).succeeds()),
  GRADE(SamplePage::grade);

  private static final String PAGE = "page.html";

  private final Consumer<Cli> maker;

  SamplePage(Consumer<Cli> maker) {
    this.maker = maker;
  }

  Path write(Cli user) {
    maker.accept(user);
    return user.path(PAGE);
  }

  static Path compare(Cli user, Recording batch) {
    user.run("compare", batch.save(user, "results.json"), "--out", PAGE).succeeds();
    return user.path(PAGE);
  }

  private static Recording twelveArms() {
    Random random = new Random(12);
    Recording batch = new Recording();
    for (int arm = 0; arm < 12; arm++) {
      double[] times = Recording.noisy(random, 5, 200 - 11 * arm, 0.08);
      times[1] *= arm == 5 ? -1 : 1;
      batch.arm(
          "runner-" + arm,
          costing("0.0" + (20 + random.nextInt(60)), "USD")
              .andThen(run -> run.url("https://ci.example/runs/1")),
          times);
    }
    return batch;
  }

  /** A job that slows down, a steady one, one with a long name and one that always fails. */
  private static void history(Cli user, String command) {
    Random random = new Random(7);
    Stream<HistoryJob> jobs =
        IntStream.range(0, 80)
            .boxed()
            .flatMap(
                run ->
                    Stream.of(
                        new HistoryJob("test", run)
                            .taking((run < 50 ? 200 : 290) + random.nextInt(30)),
                        new HistoryJob("lint " + FormatsTest.MARKUP, run)
                            .taking(40 + random.nextInt(9)),
                        new HistoryJob("build-" + "x".repeat(150), run)
                            .taking(90 + random.nextInt(20)),
                        new HistoryJob("broken", run).ending(Outcome.FAILURE)));
    assertThatCode(() -> HistoryJob.record(user, jobs)).doesNotThrowAnyException();
    user.run(command, "--out", PAGE).succeeds();
  }

  private static void grade(Cli user) {
    user.write(
        "acme.json",
        """
        {"selector": "acme", "cases": [
          {"fixture": "adv-go", "scenario": "baseline", "exitCode": 0, "ran": ["example.com/adv/leaf", "example.com/adv/loops"]},
          {"fixture": "adv-go", "scenario": "go_mod", "exitCode": 0, "ran": ["example.com/adv/leaf"]},
          {"fixture": "adv-go", "scenario": "leaf_pass", "exitCode": 0, "ran": ["example.com/adv/leaf"]}]}
        """);
    user.run("grade", "--results", "acme.json", "--out", PAGE).exits(1);
  }
}
