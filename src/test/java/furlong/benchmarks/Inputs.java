package furlong.benchmarks;

import furlong.ledger.results.ResultFile;
import furlong.model.Cost;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Price;
import furlong.model.Results;
import furlong.model.Rounding;
import furlong.support.process.Disk;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Made-up inputs of any size. */
final class Inputs {
  private Inputs() {}

  /** A result file of four priced arms with ten rounds in each cell. */
  static Path results(Path file, int runs, Random random) throws IOException {
    List<Measurement> measurements = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      int arm = i % 4;
      Duration test =
          Duration.ofMillis(
              (long) (90_000 * (1 + 0.2 * arm) * Math.exp(0.1 * random.nextGaussian())));
      Duration queue = Duration.ofMillis(2000 + random.nextInt(8000));
      Price price =
          new Price(
              "arm",
              "acme",
              "x86_64",
              2,
              BigDecimal.valueOf(36 - 6 * arm, 2),
              Cost.USD,
              Rounding.MINUTE,
              Duration.ZERO,
              LocalDate.of(2026, 10, 26),
              "https://example.com",
              null);
      measurements.add(
          Measurement.builder(
                  "arm-" + arm, "fixture-" + i / 400, "scenario-" + i / 40 % 10, 1 + i / 4 % 10)
              .outcome(random.nextInt(100) == 0 ? Outcome.FAILURE : Outcome.SUCCESS)
              .addTimes(Measure.QUEUE, queue)
              .addTimes(Measure.TEST, test)
              .addTimes(Measure.VERDICT, queue.plus(test))
              .addTimes(Measure.TOTAL, queue.plus(test).plusSeconds(2))
              .cost(price.bill(test))
              .startedAt(Instant.EPOCH.plusSeconds(i))
              .build());
    }
    Results results =
        new Results(
            LocalDate.of(2027, 1, 1),
            "made up",
            new Results.Source("furlong", "0", "acme/app", "0"),
            null,
            List.of(),
            measurements);
    Disk.write(file, true, out -> ResultFile.write(results, out));
    return file;
  }
}
