package furlong.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A batch's append-only file of events. An event is on disk when {@link #append} returns. */
final class Journal implements AutoCloseable {
  private final RandomAccessFile file;

  /**
   * Where the last whole line ends. Whatever a crash or a full disk left after it is written over.
   */
  private long end;

  /** Unlike a channel, this kind of file survives the interrupt that Ctrl-C brings. */
  Journal(Path path) throws IOException {
    this.file = new RandomAccessFile(path.toFile(), "rw");
    this.end = new String(Files.readAllBytes(path), ISO_8859_1).lastIndexOf('\n') + 1L;
  }

  /** The events that were written whole. */
  static List<Event> read(Path path) throws IOException {
    String text = new String(Files.readAllBytes(path), UTF_8);
    List<Event> events = new ArrayList<>();
    int number = 0;
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      number++;
      try {
        if (!line.isBlank()) {
          events.add(Json.MAPPER.readValue(line.replaceFirst("^\uFEFF", ""), Event.class));
        }
      } catch (JsonProcessingException e) {
        throw new BadInputException(
            path
                + ":"
                + number
                + ": this journal line is damaged, or a newer Furlong wrote it; upgrade, or delete the line",
            e);
      }
    }
    if (!events.isEmpty()
        && !(events.get(0) instanceof Event.Planned planned && planned.format() == Event.FORMAT)) {
      throw new BadInputException(
          path + ":1: not a journal of format " + Event.FORMAT + "; use the Furlong that wrote it");
    }
    return events;
  }

  /** Whether the last event is {@link Event.Completed}, found without reading the rest. */
  static boolean isCompleted(Path path) throws IOException {
    try (RandomAccessFile journal = new RandomAccessFile(path.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(32, journal.length())];
      journal.seek(journal.length() - tail.length);
      journal.readFully(tail);
      return new String(tail, UTF_8).endsWith("\n{\"event\":\"completed\"}\n");
    }
  }

  void append(List<Event> events) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Event event : events) {
      lines.write(Json.MAPPER.writeValueAsBytes(event));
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
