package furlong.batch;

import static java.util.Objects.requireNonNullElse;

import furlong.ledger.results.ResultFile;
import furlong.model.Results;
import furlong.support.command.Errors;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Writes a batch's result file: always into its own directory, and to {@code --out} if it has one.
 */
public final class ResultsOut {
  private static final String WRITTEN = Batch.OWN_NOTE + "written/";

  private ResultsOut() {}

  public static Path ownCopy(Batch batch) {
    return batch.directory().resolve("results.json");
  }

  /** Refuses an {@code --out} that holds anything but this batch's own earlier, partial results. */
  public static void check(Batch batch, Path out) throws IOException {
    if (!isOurs(batch, out)) {
      Disk.checkNew(out);
    }
  }

  static void write(Batch batch, Results results, BatchProgress progress) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ResultFile.write(results, bytes);
    Disk.write(ownCopy(batch), true, bytes::writeTo);
    String out = batch.plan().out();
    if (out != null) {
      try {
        check(batch, Path.of(out));
        batch.put(WRITTEN + DigestUtils.sha256Hex(bytes.toByteArray()), "");
        Disk.write(Path.of(out), isOurs(batch, Path.of(out)), bytes::writeTo);
      } catch (IOException | BadInputException e) {
        throw new BadInputException(
            Errors.describe(e)
                + "\nThe results are safe in "
                + ownCopy(batch)
                + ". To write them elsewhere: furlong resume "
                + batch.id()
                + " --out ~/"
                + batch.id()
                + ".json",
            e);
      }
    }
    if (batch.plan().ledger() == null && !batch.plan().passesThrough()) {
      progress.say("Results: " + requireNonNullElse(out, ownCopy(batch).toString()));
    }
  }

  private static boolean isOurs(Batch batch, Path out) throws IOException {
    return Files.isRegularFile(out)
        && batch.get(WRITTEN + DigestUtils.sha256Hex(Files.readAllBytes(out))).isPresent();
  }
}
