package furlong.output;

import picocli.CommandLine.Option;

/**
 * The {@code --format} option of a command that runs a batch, and whose {@code --out} is therefore
 * not the report.
 */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "Of the comparison at the end: ${COMPLETION-CANDIDATES}.")
  private Format format = Format.TABLE;

  /** Standard output, in the chosen format. */
  public ReportOptions output() {
    return new ReportOptions(format, null);
  }
}
