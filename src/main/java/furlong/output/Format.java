package furlong.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The forms that a report can take. To add one, write its renderer, give it a constant and a case
 * here, and describe it in docs/reports.md. The options and their help follow from the constants.
 */
public enum Format {
  TABLE,
  JSON("json"),
  MARKDOWN("md", "markdown"),
  CSV("csv"),
  HTML("html", "htm");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<String> extensions;

  Format(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format that a file's extension stands for, or a table if it stands for none. */
  static Format ofFile(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String extension = name.substring(name.lastIndexOf('.') + 1);
    return Stream.of(values())
        .filter(format -> format.extensions.contains(extension))
        .findFirst()
        .orElse(TABLE);
  }

  /** Writes a report as UTF-8, and leaves the stream open. The screen matters only to a table. */
  void write(Report report, Screen screen, Environment environment, OutputStream stream)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    switch (this) {
      case TABLE -> out.write(TerminalText.render(report.document(), screen));
      case MARKDOWN -> out.write(Markdown.render(report.document(), Places.of(environment)));
      case HTML -> out.write(Page.render(report.document(), Places.of(environment)));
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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
