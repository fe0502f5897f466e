package furlong.output;

/**
 * One result in its three shapes, from which every {@link Format} is made. A report says what it
 * holds, and never asks which format it is for.
 */
public interface Report {
  /** The result for people to read. */
  Document document();

  /**
   * The result for programs: a value that {@code Json.MAPPER} can write, or a {@code Disk.Content}
   * that writes itself.
   */
  Object json();

  /** The result for spreadsheets. */
  Sheet sheet();
}
