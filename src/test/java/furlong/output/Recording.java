package furlong.output;

import furlong.ledger.results.ResultFile;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.model.Results;
import furlong.testing.Cli;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A batch made up for a test, which can be saved as a result file. */
public final class Recording {
  private final List<Measurement> runs = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private String repo = "acme/shop";
  private String fixture = "sample";
  private String scenario = "leaf";
  private Design design;
  private String host;
  private LocalDate day = LocalDate.of(2026, 12, 1);

  public Recording repo(String name) {
    repo = name;
    return this;
  }

  /** The cell of the arms that follow. */
  public Recording cell(String fixtureName, String scenarioName) {
    fixture = fixtureName;
    scenario = scenarioName;
    return this;
  }

  /** The machine or runner of the arms that follow. */
  public Recording on(String name) {
    host = name;
    return this;
  }

  public Recording day(int ofDecember) {
    day = LocalDate.of(2026, 12, ofDecember);
    return this;
  }

  public Recording note(String note) {
    notes.add(note);
    return this;
  }

  public Recording sequential(int mostRounds, String baseline) {
    design = new Design(true, mostRounds, baseline, null, 0.05, 1);
    return this;
  }

  /** One attempt a round; a negative time stands for a failure. */
  public Recording arm(String name, double... seconds) {
    return arm(name, run -> {}, seconds);
  }

  public Recording arm(String name, Consumer<MeasurementBuilder> more, double... seconds) {
    for (int i = 0; i < seconds.length; i++) {
      double time = Math.abs(seconds[i]);
      MeasurementBuilder run =
          Measurement.builder(name, fixture, scenario, i + 1)
              .host(host)
              .outcome(seconds[i] < 0 ? Outcome.FAILURE : Outcome.SUCCESS)
              .addTimes(Measure.QUEUE, seconds(time / 10))
              .addTimes(Measure.INSTALL, seconds(time / 5))
              .addTimes(Measure.TEST, seconds(time * 0.7))
              .addTimes(Measure.VERDICT, seconds(time))
              .addTimes(Measure.TOTAL, seconds(time));
      more.accept(run);
      runs.add(run.build());
    }
    return this;
  }

  /** Times around a level, with log-normal noise. */
  public static double[] noisy(Random random, int rounds, double level, double noise) {
    return IntStream.range(0, rounds)
        .mapToDouble(i -> level * Math.exp(noise * random.nextGaussian()))
        .toArray();
  }

  public static Consumer<MeasurementBuilder> costing(String amount, String currency) {
    BigDecimal price = new BigDecimal(amount);
    return run ->
        run.cost(
            new Cost(
                price,
                currency,
                null,
                price,
                LocalDate.of(2026, 10, 26),
                "minute",
                "https://prices.example/list",
                null));
  }

  public static Duration seconds(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  public Results results() {
    return new Results(
        day, "test", new Results.Source("furlong", "1", repo, "c0ffee"), design, notes, runs);
  }

  /** Writes the file in the user's directory, and gives its name. */
  public String save(Cli user, String name) {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(user.path(name)))) {
      ResultFile.write(results(), out);
      return name;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
