package furlong.ledger;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's buffer for some whole lines of a store, and what they turn out to be. */
final class Block {
  private final Bytes buffer = new Bytes();
  private final PlainTokens plain = new PlainTokens(buffer);
  private int length;

  /**
   * What a block held, up to its first invalid line.
   *
   * @param lines how many lines were read, the invalid one included
   * @param torn the numbers, from 1 within the block, of lines that were cut short
   * @param problem what is wrong with the last line read
   */
  record Parsed(
      List<TimingRecord> records, int lines, List<Integer> torn, @Nullable String problem) {}

  /** The buffer, with what it held, and at least this long. */
  byte[] room(int size) {
    return buffer.room(size);
  }

  void holds(int filled) {
    length = filled;
  }

  Parsed parse() {
    List<TimingRecord> records = new ArrayList<>();
    List<Integer> torn = new ArrayList<>();
    int lines = 0;
    for (int start = 0; start < length; ) {
      TimingRecord record = RecordReader.readIfPlain(plain, start, length);
      int end = record != null ? plain.position() : buffer.lineEnd(start, length);
      lines++;
      if (end - start > Blocks.LONGEST_LINE) {
        return new Parsed(records, lines, torn, "the line is over 10 MiB");
      }
      int from = hasByteOrderMark(start, end) ? start + 3 : start;
      int to = end;
      while (to > from && isSpace(buffer.array()[to - 1])) {
        to--;
      }
      try {
        if (from < to) {
          records.add(record != null ? record : RecordReader.read(buffer.array(), from, to));
        }
      } catch (IOException e) {
        if (e instanceof InvalidRecordException || !isCutShort(from, to)) {
          return new Parsed(records, lines, torn, cause(e, buffer.latin1(from, to)));
        }
        torn.add(lines);
      }
      start = end + 1;
    }
    return new Parsed(records, lines, torn, null);
  }

  private boolean hasByteOrderMark(int start, int end) {
    byte[] bytes = buffer.array();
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
    while (end > from && buffer.array()[end - 1] == 0) {
      end--;
    }
    try (JsonParser json = Cursor.FACTORY.createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) json.getNonBlockingInputFeeder()).feedInput(buffer.array(), from, end);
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
    int second = line.indexOf("{\"schemaVersion\"", 1);
    return Causes.of(error)
        + (line.startsWith("{") && second > 0
            ? " (another record seems to begin at byte "
                + (second + 1)
                + ", and needs a line of its own)"
            : "");
  }
}
