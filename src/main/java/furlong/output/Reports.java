package furlong.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.Json;
import furlong.support.process.Disk;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Writes any report in any format. */
final class Reports {
  private Reports() {}

  /** Writes UTF-8, and leaves the stream open. The screen matters only to a table. */
  static void write(Report report, Format format, Screen screen, OutputStream stream)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    switch (format) {
      case TABLE -> out.write(text(report.document(format), screen));
      case MARKDOWN -> out.write(Markdown.render(report.document(format)));
      case HTML -> out.write(Page.render(report.document(format)));
      case CSV -> report.sheet().write(out);
      case JSON -> {
        Object json = report.json();
        if (json instanceof Disk.Content own) {
          own.writeTo(stream);
        } else {
          Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, json);
          out.write('\n');
        }
      }
    }
    out.flush();
  }

  /** A document as terminal text, for output that has no other format. */
  static String text(Document document, Screen screen) {
    return TerminalText.render(document, screen);
  }
}
