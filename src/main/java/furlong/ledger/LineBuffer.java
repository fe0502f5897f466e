package furlong.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import furlong.model.Measurement;
import furlong.support.input.JsonFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's buffer for a block of a store's lines, and the parser of that block. The overview is
 * in {@link Scan}.
 */
final class LineBuffer {
  private static final String RECORD_START = "{\"schemaVersion\"";
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private byte[] bytes = new byte[0];
  private int length;

  /**
   * What a block held, up to its first invalid line.
   *
   * @param lines how many lines were read, the invalid one included
   * @param torn the lines that hold a record that was cut short
   * @param problem what is wrong with the last line read
   */
  record Parsed(List<Measurement> records, int lines, List<Torn> torn, @Nullable String problem) {}

  /**
   * A line that holds a record that was cut short. Lines count from 1 within the block. {@code
   * glued} says that a whole record follows on the same line, and was read.
   */
  record Torn(int line, boolean glued) {}

  /** Grows the buffer to at least this size, keeping what it holds, and gives it. */
  byte[] room(int size) {
    bytes = size <= bytes.length ? bytes : Arrays.copyOf(bytes, size + size / 16);
    return bytes;
  }

  void holds(int filled) {
    length = filled;
  }

  /** What the buffer holds, with a character for each byte. */
  String text() {
    return new String(bytes, 0, length, ISO_8859_1);
  }

  Parsed parse() {
    List<Measurement> records = new ArrayList<>();
    List<Torn> torn = new ArrayList<>();
    // This counts the lines so far that gave no record, less the extra records of glued lines.
    int others = 0;
    for (int start = readRegular(0, records); start < length; ) {
      int line = records.size() + others + 1;
      int end = start;
      while (end < length && bytes[end] != '\n') {
        end++;
      }
      if (end - start > Blocks.LONGEST_LINE) {
        return new Parsed(records, line, torn, "the line is over 10 MiB");
      }
      int from = hasByteOrderMark(start, end) ? start + 3 : start;
      int to = end;
      while (to > from && isSpace(bytes[to - 1])) {
        to--;
      }
      try {
        if (from < to) {
          records.add(RecordCodec.read(bytes, from, to));
        }
      } catch (IOException e) {
        if (!readGlued(from, to, records, () -> torn.add(new Torn(line, true)))) {
          if (e instanceof InvalidRecordException || !isCutShort(from, to)) {
            return new Parsed(
                records, line, torn, cause(e, new String(bytes, from, to - from, ISO_8859_1)));
          }
          torn.add(new Torn(line, false));
        }
      }
      others = line - records.size();
      start = readRegular(end + 1, records);
    }
    return new Parsed(records, records.size() + others, torn, null);
  }

  /**
   * Reads on with one parser while each line is exactly one valid record, and gives the start of
   * the first that is not.
   */
  private int readRegular(int from, List<Measurement> records) {
    int start = from;
    if (from >= length || bytes[from] != '{') {
      return from;
    }
    try (JsonParser json = Cursor.FACTORY.createParser(bytes, from, length - from)) {
      Cursor in = new Cursor(json);
      for (int line = 1; json.nextToken() == JsonToken.START_OBJECT; line++) {
        Measurement record = RecordCodec.read(in);
        JsonLocation location = json.currentLocation();
        int end = from + (int) location.getByteOffset();
        end += end < length && bytes[end] == '\r' ? 1 : 0;
        if (location.getLineNr() != line
            || end >= length
            || bytes[end] != '\n'
            || end - start > Blocks.LONGEST_LINE) {
          break;
        }
        records.add(record);
        start = end + 1;
      }
    } catch (IOException e) {
      // The caller reads this line again by itself, so that a fault is never blamed on a
      // neighbouring line.
    }
    return start;
  }

  /**
   * Reads a line on which {@code cat} has put a store's first record after another's last, which
   * was cut short or lacked its line feed. False, with nothing read, if it is no such line.
   */
  private boolean readGlued(int from, int to, List<Measurement> records, Runnable sawTorn) {
    String line = new String(bytes, from, to - from, ISO_8859_1);
    List<Measurement> found = new ArrayList<>();
    boolean torn = false;
    for (int start = 0, next; start < line.length(); start = next) {
      next = line.indexOf(RECORD_START, line.indexOf('{', start) + 1);
      next = next < 0 ? line.length() : next;
      int end = line.startsWith(BYTE_ORDER_MARK, next - 3) ? next - 3 : next;
      try {
        found.add(RecordCodec.read(bytes, from + start, from + end));
      } catch (IOException e) {
        if (!isCutShort(from + start, from + end)) {
          return false;
        }
        torn = true;
      }
    }
    if (found.isEmpty()) {
      return false;
    }
    if (torn) {
      sawTorn.run();
    }
    return records.addAll(found);
  }

  private boolean hasByteOrderMark(int start, int end) {
    return end - start >= 3
        && bytes[start] == (byte) 0xef
        && bytes[start + 1] == (byte) 0xbb
        && bytes[start + 2] == (byte) 0xbf;
  }

  private static boolean isSpace(byte character) {
    return character == ' ' || character == '\r' || character == '\t';
  }

  /**
   * Whether the line is the beginning of a record: a parser that expects more input finds no fault
   * in it. After a power cut, some file systems give zeros for the part that never reached the
   * disk.
   */
  private boolean isCutShort(int from, int to) {
    int end = to;
    while (end > from && bytes[end - 1] == 0) {
      end--;
    }
    try (JsonParser json = Cursor.FACTORY.createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) json.getNonBlockingInputFeeder()).feedInput(bytes, from, end);
      JsonToken token = json.nextToken();
      if (token != JsonToken.START_OBJECT) {
        return end == from;
      }
      while (token != JsonToken.NOT_AVAILABLE && !json.getParsingContext().inRoot()) {
        token = json.nextToken();
      }
      return token == JsonToken.NOT_AVAILABLE;
    } catch (IOException e) {
      return false;
    }
  }

  private static String cause(IOException error, String line) {
    if (line.startsWith("\u00ff\u00fe") || line.startsWith("\u00fe\u00ff")) {
      return "the file is UTF-16, but must be saved as UTF-8";
    } else if (line.startsWith("\u001f\u008b")) {
      return "the file is compressed, and must be unpacked first";
    }
    int second = line.indexOf(RECORD_START, 1);
    return JsonFault.of(error)
        + (line.startsWith("{") && second > 0
            ? " (another record seems to begin at byte "
                + (second + 1)
                + ", and needs a line of its own)"
            : "");
  }
}
