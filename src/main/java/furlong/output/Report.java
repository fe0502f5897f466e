package furlong.output;

/** One result in its three shapes, from which all five formats are made. */
public interface Report {
  /** For people: the terminal, Markdown or HTML. Only HTML draws charts. */
  Document document(Format format);

  /**
   * For programs: a value that {@code Json.MAPPER} can write, or a {@code Disk.Content} that writes
   * itself.
   */
  Object json();

  /** For spreadsheets. */
  Sheet sheet();
}
