package furlong.app;

import furlong.model.Results;
import furlong.store.results.ResultFile;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The results of the races that a user has run, or been given. */
final class PastRaces {
  private PastRaces() {}

  /** Oldest first, and the named files last, so that they count most. */
  static List<Results> read(List<Path> named, Environment environment) throws IOException {
    List<Results> races = new ArrayList<>();
    Path own = environment.stateDirectory().resolve("races");
    if (Files.isDirectory(own)) {
      try (Stream<Path> files = Files.list(own)) {
        for (Path file :
            files.filter(path -> path.toString().endsWith(".json")).sorted().toList()) {
          races.add(ResultFile.read(file, file.toString()));
        }
      }
    }
    for (Path file : named) {
      races.add(ResultFile.read(environment.resolve(file), file.toString()));
    }
    return races;
  }
}
