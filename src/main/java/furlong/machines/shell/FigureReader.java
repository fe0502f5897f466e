package furlong.machines.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.batch.plan.FigureSearch;
import furlong.model.Figure;
import furlong.support.input.Json;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the figures in one run's output, a line at a time. */
final class FigureReader extends OutputStream {
  private static final int LONGEST_LINE = 64 << 10;
  private static final int MOST_FIGURES = 10_000;

  /** Every store can hold a figure between this and its inverse. */
  private static final double GREATEST = 1e18;

  /** The name of a figure whose pattern gives it none. */
  private static final String UNNAMED = "figure";

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]");
  private static final Pattern NUMBER =
      Pattern.compile("(\\d{1,3}(,\\d{3})++|[\\d_]*+)(\\.\\d*+)?([eE][-+]?\\d{1,3})?");

  /** What a Go benchmark itself prints comes between its name and its result. */
  private static final Pattern GO_NAME = Pattern.compile("Benchmark(?!\\p{Ll})\\S*");

  private static final Pattern GO_RESULT = Pattern.compile("(?:^|\\s)\\d++\\s++([\\d.]++) ns/op");
  private static final Pattern LIBTEST =
      Pattern.compile("test (.+?) +\\.\\.\\. bench: +([\\d,.]+) ns/iter");

  /** Criterion puts a long name on the line before. */
  private static final Pattern CRITERION =
      Pattern.compile("(.*?) time: +\\[[\\d.]+ \\S+ ([\\d.]+) (ps|ns|[uµμ]s|ms|s) [\\d.]+ \\S+]");

  private final FigureSearch search;
  private final @Nullable Pattern pattern;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Map<Name, DoubleSummaryStatistics> readings = new LinkedHashMap<>();
  private final Map<String, Integer> rustNames = new HashMap<>();
  private String goPackage = "";
  private @Nullable String goName;
  private String lineBefore = "";

  private record Name(String goPackage, String text, boolean ofGo) {}

  FigureReader(FigureSearch search) {
    this.search = search;
    this.pattern = search.pattern().orElse(null);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int from = offset;
    for (int at = offset; at < offset + length; at++) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        keep(bytes, from, at);
        endLine();
        from = at + 1;
      }
    }
    keep(bytes, from, offset + length);
  }

  /** The figures of all the output. One that was printed several times gives its mean. */
  synchronized List<Figure> figures() {
    endLine();
    // Go ends every name with the number of CPUs, which may be the very thing that arms differ in.
    boolean sameCpus =
        readings.keySet().stream()
                .filter(Name::ofGo)
                .map(name -> name.text.replaceFirst("^.*?(-\\d+)?$", "$1"))
                .distinct()
                .count()
            == 1;
    Map<String, Long> namesakes =
        readings.keySet().stream()
            .collect(Collectors.groupingBy(Name::text, Collectors.counting()));
    List<Figure> figures = new ArrayList<>();
    readings.forEach(
        (name, values) ->
            figures.add(
                new Figure(
                    (namesakes.getOrDefault(name.text, 0L) > 1 ? name.goPackage + "." : "")
                        + (name.ofGo && sameCpus
                            ? name.text.replaceFirst("-\\d+$", "")
                            : name.text),
                    values.getAverage(),
                    pattern == null ? Figure.NANOSECONDS : "",
                    search.moreIsBetter())));
    return figures;
  }

  private void keep(byte[] bytes, int from, int to) {
    line.write(bytes, from, Math.min(to - from, LONGEST_LINE - line.size()));
  }

  private void endLine() {
    String raw = line.toString(UTF_8);
    line.reset();
    String text = raw.indexOf('\033') < 0 ? raw : COLOUR.matcher(raw).replaceAll("");
    if (pattern != null) {
      readOwn(pattern.matcher(text));
    } else if (text.startsWith("{") && text.contains("\"Output\":")) {
      readGoEvent(text);
    } else if (!text.isBlank()) {
      readGo(text);
      readRust(text);
    }
  }

  /** The number is the first group that is not the name. */
  private void readOwn(Matcher match) {
    while (match.find()) {
      String name = search.hasNames() ? match.group(FigureSearch.NAME) : UNNAMED;
      for (int group = 1; name != null && group <= match.groupCount(); group++) {
        boolean inName =
            search.hasNames()
                && match.start(group) >= match.start(FigureSearch.NAME)
                && match.end(group) <= match.end(FigureSearch.NAME);
        if (match.group(group) != null && !inName) {
          add(new Name("", name.strip(), false), match.group(group), 1);
          break;
        }
      }
    }
  }

  /** {@code go test -json} wraps each piece of its usual output in an event. */
  private void readGoEvent(String event) {
    try {
      Json.MAPPER.readTree(event).path("Output").asText().lines().forEach(this::readGo);
    } catch (JsonProcessingException notAnEvent) {
      readGo(event);
    }
  }

  /**
   * Two files of a crate may have a benchmark of one name, and their output does not tell them
   * apart.
   */
  private Name rustName(String text) {
    int count = rustNames.merge(text, 1, Integer::sum);
    return new Name("", count == 1 ? text : text + " (" + count + ")", false);
  }

  private void readGo(String text) {
    if (text.startsWith("pkg: ")) {
      goPackage = text.substring("pkg: ".length()).strip();
    } else if (text.startsWith("Benchmark")) {
      Matcher name = GO_NAME.matcher(text);
      goName = name.lookingAt() ? name.group() : goName;
    }
    if (goName != null && text.contains(" ns/op")) {
      Matcher result = GO_RESULT.matcher(text);
      if (result.find()) {
        add(new Name(goPackage, goName, true), result.group(1), 1);
        goName = null;
      }
    }
  }

  private void readRust(String text) {
    if (text.contains(" ns/iter")) {
      Matcher libtest = LIBTEST.matcher(text);
      if (libtest.lookingAt()) {
        add(rustName(libtest.group(1)), libtest.group(2), 1);
      }
    } else if (text.contains(" time: ")) {
      Matcher criterion = CRITERION.matcher(text);
      if (criterion.lookingAt()) {
        String name = criterion.group(1).isBlank() ? lineBefore : criterion.group(1);
        add(rustName(name.strip()), criterion.group(2), nanoseconds(criterion.group(3)));
      }
    }
    lineBefore = text.startsWith("Benchmarking ") ? lineBefore : text;
  }

  private static double nanoseconds(String unit) {
    return switch (unit) {
      case "ps" -> 1e-3;
      case "ns" -> 1;
      case "ms" -> 1e6;
      case "s" -> 1e9;
      default -> 1e3;
    };
  }

  private void add(Name name, String number, double factor) {
    String digits = number.strip().replaceAll("[,_]", "");
    if (!NUMBER.matcher(number.strip()).matches() || !digits.matches("\\.?\\d.*")) {
      return;
    }
    double value = Double.parseDouble(digits) * factor;
    if ((value == 0 || (value >= 1 / GREATEST && value <= GREATEST))
        && (readings.size() < MOST_FIGURES || readings.containsKey(name))) {
      readings.computeIfAbsent(name, first -> new DoubleSummaryStatistics()).accept(value);
    }
  }
}
