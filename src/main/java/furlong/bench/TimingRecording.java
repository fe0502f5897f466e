package furlong.bench;

import furlong.ledger.Ledger;
import furlong.ledger.SavedTiming;
import furlong.model.CommandId;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Adds a TimingReport that another tool saved to a ledger.
 *
 * @param input its file, or {@code -} for standard input
 */
record TimingRecording(
    String input, String source, CommandId command, @Nullable Boolean cold, int repeatIndex) {
  void into(Ledger ledger, Environment environment) throws IOException, InterruptedException {
    SavedTiming timing = read(environment);
    Subject subject =
        new Subject(
            source.isBlank() ? Subject.BENCH_RECORD : source.strip(),
            timing.provider(),
            ProviderClass.of(timing.provider()),
            "",
            command.redacted(environment),
            RepositoryId.NONE,
            cold,
            repeatIndex);
    timing.appendTo(ledger, environment.pacer().now(), subject);
  }

  private SavedTiming read(Environment environment) throws IOException {
    if (input.isBlank() || input.strip().equals("-")) {
      return SavedTiming.read(
          environment.streams().in(), "standard input", Secrets.of(environment));
    }
    Path file = environment.resolve(Path.of(input));
    if (Files.isDirectory(file)) {
      throw new BadInputException(input + " is a directory; --timing-json takes a JSON file");
    }
    return SavedTiming.read(Files.newInputStream(file), input, Secrets.of(environment));
  }
}
