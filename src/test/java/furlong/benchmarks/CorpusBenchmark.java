package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.corpus.Case;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proves every case with {@code corpus}, and again the plain way: one case at a time, a fresh copy
 * and install for each, warm download caches. Arguments narrow it to those fixtures.
 */
public final class CorpusBenchmark {
  private CorpusBenchmark() {}

  private record Timed(double seconds, JsonNode cases) {
    Map<String, String> results() {
      return cases
          .valueStream()
          .collect(
              Collectors.toMap(
                  each -> each.get("scenario").asText(), each -> each.get("result").asText()));
    }
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path home = Files.createTempDirectory("furlong-benchmark-");
    // Go and uv keep their caches here too, and those must be as warm as the user's own.
    Cli user =
        new Cli(home)
            .env(
                "XDG_CACHE_HOME",
                System.getenv()
                    .getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"));
    Environment environment = user.environment(System.out, System.err);
    List<Case> cases =
        Case.select(
            Suite.load(SuiteLocation.ofBundled(), environment), List.of(arguments), List.of());
    List<String> fixtures = cases.stream().map(each -> each.fixture().name()).distinct().toList();
    Scorecard card = new Scorecard();
    double plainTotal = 0;
    double quickTotal = 0;
    long unproven = 0;
    long different = 0;
    for (int i = 0; i < fixtures.size(); i++) {
      String fixture = fixtures.get(i);
      corpus(user, fixture, "--scenario", "leaf_pass");
      // Whichever goes second may find the machine warmer, so they take turns.
      boolean plainFirst = i % 2 == 1;
      Timed first = plainFirst ? corpus(user, fixture, "--plain") : corpus(user, fixture);
      Timed plain = plainFirst ? first : corpus(user, fixture, "--plain");
      Timed quick = plainFirst ? corpus(user, fixture) : first;
      plainTotal += plain.seconds();
      quickTotal += quick.seconds();
      unproven +=
          quick.results().values().stream().filter(result -> !result.equals("holds")).count();
      different += plain.results().equals(quick.results()) ? 0 : 1;
      String line =
          String.format(
              Locale.ROOT,
              "%s: %d cases, plain %.1f s, corpus %.1f s, %.2f times as fast",
              fixture,
              quick.cases().size(),
              plain.seconds(),
              quick.seconds(),
              plain.seconds() / quick.seconds());
      System.out.println(line);
      card.note("%s", line);
    }
    Disk.remove(home);
    card.note(
        "all: %d cases, plain %.1f s, corpus %.1f s, on %d CPUs",
        cases.size(), plainTotal, quickTotal, Runtime.getRuntime().availableProcessors());
    card.atMost("cases not proven", (double) unproven, 0);
    card.atMost("fixtures whose results differ from the plain way's", (double) different, 0);
    card.atLeast("times as fast as the plain way", plainTotal / quickTotal, 2);
    card.finish();
  }

  private static Timed corpus(Cli user, String fixture, String... options)
      throws IOException, InterruptedException {
    Path report = user.path(System.nanoTime() + ".json");
    Stream<String> words =
        Stream.of(Stopwatch.FURLONG, "corpus", "--fixture", fixture, "--out", report.toString());
    double seconds =
        Stopwatch.once(user, Stream.concat(words, Stream.of(options)).toArray(String[]::new))
            .seconds();
    return new Timed(seconds, Json.MAPPER.readTree(report.toFile()).get("cases"));
  }
}
