package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Measurement;
import furlong.support.process.Environment;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a released version left on disk of a batch, restored to a user's home. The samples were
 * written against the stand-ins, and say {@code /HOME} for that directory.
 */
public record OldBatch(Path sample, Cli user) {
  static final Path SAMPLES = Path.of("src/test/resources/stored");

  /** The name is a version and a batch, such as {@code 0.2.0/ab-local}. */
  public static OldBatch restore(String name, Path home) throws IOException {
    OldBatch batch = new OldBatch(SAMPLES.resolve(name.replace("/", "/batches/")), new Cli(home));
    batch.user.git("init", "--quiet");
    batch.user.git("commit", "--quiet", "--allow-empty", "--message=One");
    String commit = "\"baseCommit\":\"" + batch.user.git("rev-parse", "HEAD");
    for (Path file : files(batch.sample)) {
      batch.user.write(
          home.resolve(batch.sample.relativize(file)).toString(),
          Files.readString(file)
              .replace("/HOME", home.toString())
              .replaceAll("\"baseCommit\":\"\\p{XDigit}{40}", commit));
    }
    // The work itself, which hung when the batch was stopped.
    batch.user.write("../step.sh", "true\n");
    return batch;
  }

  static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** Resumes it, and gives its measurements. Each one that the journal had must be among them. */
  List<Measurement> resume() throws IOException {
    List<Measurement> before = measurements();
    user.run("resume").succeeds();
    List<Measurement> after = measurements();

    assertThat(after.subList(0, before.size())).isEqualTo(before);
    assertThat(after).allMatch(Measurement::succeeded);
    // 0.1.0 did not note a lease's account, so one that is nowhere in sight is the user's to close.
    for (Path file : files(user.home().resolve("state"))) {
      if (file.getParent().endsWith("leases")) {
        assertThat(sample.resolve(user.home().relativize(file))).exists();
        assertThat(user.run("clean").exits(1).err()).contains("delete " + file);
        Files.delete(file);
      }
    }
    assertThat(user.run("clean", "--dry-run").succeeds().out())
        .contains("Nothing was left behind.");
    return after;
  }

  private List<Measurement> measurements() throws IOException {
    Environment environment =
        user.environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    try (Batch batch =
        Batch.open(environment, Collections.max(Batch.ids(environment))).orElseThrow()) {
      return batch.measurements();
    }
  }
}
