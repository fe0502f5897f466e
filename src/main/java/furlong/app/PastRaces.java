package furlong.app;

import furlong.engine.UserWorkflow;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.store.results.ResultFile;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of the races that a user has run, or been given. */
final class PastRaces {
  private PastRaces() {}

  /** Oldest first, and the named files last, so that they count most. */
  static List<Results> read(List<Path> named, Environment environment) throws IOException {
    List<Results> races = kept(name -> name.endsWith(".json"), environment);
    for (Path file : named) {
      races.add(ResultFile.read(environment.resolve(file), file.toString()));
    }
    return races;
  }

  /** Keeps a race for {@code forecast}, {@code audit} and the next time that it is run. */
  static void keep(String batch, UserWorkflow workflow, Results results, Environment environment)
      throws IOException {
    if (!results.runs().isEmpty()) {
      Path file = Disk.privateDirectory(directory(environment)).resolve(batch + suffix(workflow));
      Disk.write(file, true, out -> ResultFile.write(results, out));
    }
  }

  /** The other batches of the same race, oldest first. */
  static List<Results> sameAs(String batch, UserWorkflow workflow, Environment environment)
      throws IOException {
    String suffix = suffix(workflow);
    return workflow.fingerprint() == null
        ? List.of()
        : kept(name -> name.endsWith(suffix) && !name.startsWith(batch), environment);
  }

  /**
   * Those that can be pooled with a batch's results. If their first runs dropped other jobs, the
   * whole workflow is not the same work.
   */
  static List<Results> comparable(List<Results> earlier, Results today) {
    return earlier.stream()
        .filter(race -> race.source().repo().equalsIgnoreCase(today.source().repo()))
        .filter(race -> jobs(race).equals(jobs(today)))
        .toList();
  }

  private static Set<String> jobs(Results race) {
    return race.runs().stream().map(Measurement::scenario).collect(Collectors.toSet());
  }

  private static List<Results> kept(Predicate<String> names, Environment environment)
      throws IOException {
    List<Results> races = new ArrayList<>();
    if (Files.isDirectory(directory(environment))) {
      try (Stream<Path> files = Files.list(directory(environment))) {
        for (Path file :
            files.filter(path -> names.test(path.getFileName().toString())).sorted().toList()) {
          races.add(ResultFile.read(file, file.toString()));
        }
      }
    }
    return races;
  }

  private static String suffix(UserWorkflow workflow) {
    return workflow.fingerprint() == null ? ".json" : "." + workflow.fingerprint() + ".json";
  }

  private static Path directory(Environment environment) {
    return environment.stateDirectory().resolve("races");
  }
}
