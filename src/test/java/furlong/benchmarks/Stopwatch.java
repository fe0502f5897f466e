package furlong.benchmarks;

import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;

/** Times whole commands as a user would start them. */
public final class Stopwatch {
  /** The launcher of this checkout; benchmarks run from its root. */
  public static final String FURLONG = Path.of("furlong").toAbsolutePath().toString();

  /** The exit code that a timed command must give, so that no failure is timed for the work. */
  public enum Exits {
    ZERO,
    ONE
  }

  private Stopwatch() {}

  /** One run's wall time and peak resident memory. */
  public record Reading(double seconds, double mebibytes) {}

  /** Runs the command under GNU time, which gives its memory. Its output is dropped. */
  public static Reading once(Exits expected, Cli user, String... words)
      throws IOException, InterruptedException {
    Path memory = user.home().resolve("time.txt");
    Path errors = user.home().resolve("stderr.txt");
    List<String> timed =
        Stream.concat(
                Stream.of("/usr/bin/time", "-q", "-f", "%M", "-o", memory.toString()),
                Stream.of(words))
            .toList();
    ProcessBuilder builder =
        user.program(timed)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile());
    long start = System.nanoTime();
    int code = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (code != (expected == Exits.ZERO ? 0 : 1)) {
      throw new IllegalStateException(
          List.of(words) + " exited with " + code + ": " + Files.readString(errors));
    }
    return new Reading(seconds, Long.parseLong(Files.readString(memory).strip()) / 1024.0);
  }

  /** The median time and the greatest memory of several runs. */
  public static Reading median(int runs, Exits expected, Cli user, String... words)
      throws IOException, InterruptedException {
    List<Reading> readings = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      readings.add(once(expected, user, words));
    }
    return median(readings);
  }

  public static Reading median(List<Reading> readings) {
    return new Reading(
        median(readings.stream().mapToDouble(Reading::seconds).toArray()),
        readings.stream().mapToDouble(Reading::mebibytes).max().orElseThrow());
  }

  public static double median(double... values) {
    return Median.withDefaults().withCopy(true).evaluate(values);
  }
}
