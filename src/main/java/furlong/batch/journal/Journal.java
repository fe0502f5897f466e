package furlong.batch.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.support.input.BadInputException;
import furlong.support.process.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A batch's append-only file of events. An event is on disk when {@link #append} returns. */
public final class Journal implements AutoCloseable {
  private final RandomAccessFile file;

  /**
   * Where the last whole line ends. Whatever a crash or a full disk left after it is written over.
   */
  private long end;

  /**
   * Opens the journal as a RandomAccessFile, because the interrupt that Ctrl-C brings would close a
   * channel.
   */
  public Journal(Path path) throws IOException {
    this.file = new RandomAccessFile(path.toFile(), "rw");
    this.end = new String(Files.readAllBytes(path), ISO_8859_1).lastIndexOf('\n') + 1L;
  }

  /** Gives the reader each event that was written whole. The first is a plan. */
  public static void read(Path path, Secrets secrets, Consumer<Event> reader) throws IOException {
    String text = new String(Files.readAllBytes(path), UTF_8);
    boolean first = true;
    int number = 0;
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      try {
        String json = line.replaceFirst("^\uFEFF", "");
        if (Secrets.stillConcealed(json).isPresent()) {
          json =
              PlanSecrets.rewrite(JournalFormat.MAPPER.readTree(json), secrets::reveal).toString();
        }
        Event event = JournalFormat.read(json);
        if (first
            && !(event instanceof Event.Planned planned && planned.format() == Event.FORMAT)) {
          throw new BadInputException(
              path
                  + ":1: not a journal of format "
                  + Event.FORMAT
                  + "; use the Furlong that wrote it");
        }
        first = false;
        reader.accept(event);
      } catch (JsonProcessingException | IllegalArgumentException | NullPointerException e) {

        throw new BadInputException(
            path
                + ":"
                + number
                + ": this journal line is damaged, or a newer Furlong wrote it; upgrade, or delete the line",
            e);
      }
    }
  }

  /** Whether the last event is {@link Event.Completed}, found without reading the rest. */
  public static boolean isCompleted(Path path) throws IOException {
    try (RandomAccessFile journal = new RandomAccessFile(path.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(32, journal.length())];
      journal.seek(journal.length() - tail.length);
      journal.readFully(tail);
      return new String(tail, UTF_8).endsWith("\n{\"event\":\"completed\"}\n");
    }
  }

  public void append(List<Event> events, Secrets secrets) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Event event : events) {
      Object stored =
          event instanceof Event.Planned
              ? PlanSecrets.rewrite(JournalFormat.MAPPER.valueToTree(event), secrets::conceal)
              : event;
      lines.write(JournalFormat.MAPPER.writeValueAsBytes(stored));
      lines.write('\n');
    }
    file.setLength(end);
    file.seek(end);
    file.write(lines.toByteArray());
    file.getFD().sync();
    end += lines.size();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
