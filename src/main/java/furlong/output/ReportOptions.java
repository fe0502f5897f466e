package furlong.output;

import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} and {@code --out} options of every command that writes a report. */
public final class ReportOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "${COMPLETION-CANDIDATES}. Default: as --out's name ends, else table.")
  private @Nullable Format format;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the report to this new file, not to standard output.")
  private @Nullable Path out;

  /** The options before picocli fills them in, which write a table to standard output. */
  public ReportOptions() {}

  /** The options of a command that chooses its format by other means, such as {@code --json}. */
  public ReportOptions(Format format, @Nullable Path out) {
    this.format = format;
    this.out = out;
  }

  public Format format() {
    if (format != null) {
      return format;
    }
    return out == null ? Format.TABLE : Format.ofFile(out);
  }

  /** Whether the user named neither a format nor a file. */
  public boolean isDefault() {
    return format == null && out == null;
  }

  /** These options with another format. */
  public ReportOptions as(Format other) {
    return new ReportOptions(other, out);
  }

  /** Refuses an {@code --out} that exists or cannot be made. Call it before any work. */
  public void check(Environment environment) {
    if (out != null) {
      Disk.checkNew(environment.resolve(out));
    }
  }

  public void write(Report report, Environment environment) throws IOException {
    if (out == null) {
      format().write(report, Screen.of(environment), environment, environment.out());
      return;
    }
    check(environment);
    Path file = environment.resolve(out);
    Disk.write(file, false, stream -> format().write(report, Screen.PLAIN, environment, stream));
    environment.err().println("Report: " + file);
  }

  /** Writes something that has no formats, such as a patch. */
  public void write(byte[] content, Environment environment) throws IOException {
    if (out == null) {
      environment.out().write(content);
    } else {
      Disk.write(environment.resolve(out), false, stream -> stream.write(content));
    }
  }
}
