package furlong.benchmarks;

import furlong.testing.OutsideData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Thirty rounds of wall and queue times on hosted runners: real ones if they are at hand, else made
 * up in like shapes.
 */
final class RunnerDurations {
  private static final int ROUNDS = 30;

  /**
   * One time of a series such as {@code pydantic/github-2vcpu/wall}. A wall time includes the
   * queue.
   */
  record Row(String series, double seconds, int round) {}

  /** A typical time, the spread within a day, and the spread between days of ten rounds. */
  private record Profile(String name, int seconds, double noise, double drift) {}

  private static final List<Profile> PROFILES =
      List.of(
          new Profile("pydantic/github-2vcpu", 180, 0.14, 0.02),
          new Profile("pydantic/github-4vcpu", 150, 0.16, 0.02),
          new Profile("pydantic/blacksmith-2vcpu", 105, 0.09, 0.12),
          new Profile("pydantic/ubicloud-2vcpu", 160, 0.15, 0.04),
          new Profile("pydantic/runson-2vcpu", 145, 0.08, 0.02),
          new Profile("pydantic/ec2-per-job", 155, 0.09, 0.02),
          new Profile("pydantic/gce-pool", 120, 0.05, 0.01),
          new Profile("pydantic/vitko-2vcpu", 105, 0.06, 0.02),
          new Profile("ts/blacksmith-2vcpu", 400, 0.11, 0.12),
          new Profile("ts/ec2-per-job", 430, 0.05, 0.01));

  private RunnerDurations() {}

  /** Each series' rows, in the order of time. */
  static List<Row> rows(Scorecard card) throws IOException {
    Optional<Path> real =
        OutsideData.find("github-samples/durations.csv", card, "the \"real\" series are made up");
    if (real.isEmpty()) {
      return madeUp();
    }
    return Files.readAllLines(real.get()).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(
            fields ->
                new Row(fields[0], Double.parseDouble(fields[1]), Integer.parseInt(fields[2])))
        .toList();
  }

  private static List<Row> madeUp() {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (Profile profile : PROFILES) {
      double day = 0;
      for (int round = 1; round <= ROUNDS; round++) {
        day = round % 10 == 1 ? profile.drift() * random.nextGaussian() : day;
        double work =
            Math.rint(profile.seconds() * Math.exp(day + profile.noise() * random.nextGaussian()));
        double queue = 2 + random.nextInt(6) + (random.nextInt(150) == 0 ? 200 : 0);
        rows.add(new Row(profile.name() + "/wall", work + queue, round));
        rows.add(new Row(profile.name() + "/queue", queue, round));
      }
    }
    return rows;
  }
}
