package furlong.ledger.results;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Results;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of the races that a user has run, or been given. */
public final class PastRaces {
  private PastRaces() {}

  /**
   * The batches of each race, newest first. The race that ran last comes last, and after it the
   * named files, so that those count most.
   */
  public static List<List<Results>> read(List<Path> named, Environment environment)
      throws IOException {
    Map<String, List<Results>> pools = new LinkedHashMap<>();
    for (Path file : files(environment)) {
      Results results = ResultFile.read(file, file.toString());
      // A file of 0.1.0 has no fingerprint, and stands alone.
      String race =
          results.source().repo()
              + file.getFileName().toString().replaceFirst("^[^.]*(?=\\.\\w+\\.json$)", "");
      List<Results> batches = new ArrayList<>(List.of(results));
      batches.addAll(requireNonNullElse(pools.remove(race), List.of()));
      pools.put(race, batches);
    }
    List<List<Results>> races = new ArrayList<>(pools.values());

    for (Path file : named) {
      races.add(List.of(ResultFile.read(environment.resolve(file), file.toString())));
    }
    return races;
  }

  /** Keeps a race for {@code forecast}, {@code audit} and the next time that it is run. */
  public static void keep(
      String batch, @Nullable String fingerprint, Results results, Environment environment)
      throws IOException {
    // A race that stopped because no job could move has no runs, and still has an answer.
    if (!results.runs().isEmpty() || !results.race().kept().isEmpty()) {
      Path file =
          Disk.privateDirectory(directory(environment)).resolve(batch + suffix(fingerprint));
      Disk.write(file, true, out -> ResultFile.write(results, out));
    }
  }

  /** The other batches of the same race, oldest first. */
  public static List<Results> sameAs(
      String batch, @Nullable String fingerprint, Environment environment) throws IOException {
    List<Results> earlier = new ArrayList<>();
    for (Path file : fingerprint == null ? List.<Path>of() : files(environment)) {
      String name = file.getFileName().toString();
      if (name.endsWith(suffix(fingerprint)) && !name.startsWith(batch)) {
        earlier.add(ResultFile.read(file, file.toString()));
      }
    }
    return earlier;
  }

  /**
   * The files of all kept races. Sorting by name puts the oldest first, because a batch's id begins
   * with its time.
   */
  private static List<Path> files(Environment environment) throws IOException {
    if (!Files.isDirectory(directory(environment))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory(environment))) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  private static String suffix(@Nullable String fingerprint) {
    return fingerprint == null ? ".json" : "." + fingerprint + ".json";
  }

  private static Path directory(Environment environment) {
    return environment.stateDirectory().resolve("races");
  }
}
