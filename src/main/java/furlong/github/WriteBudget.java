package furlong.github;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.support.process.Disk;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps within GitHub's limit of 500 content-creating requests an hour, which no header reports.
 * The times are kept in a file, so a resumed batch and the next one know what was spent.
 */
final class WriteBudget {
  /**
   * Furlong stops a few requests short of the limit, and leaves those for what the user does
   * meanwhile.
   */
  private static final int PER_WINDOW = 495;

  /** A write is noted before it is sent, so GitHub's hour for it ends a little later than ours. */
  private static final Duration WINDOW = Duration.ofHours(1).plusSeconds(10);

  private static final Pattern MILLIS = Pattern.compile("\\d{1,15}");

  private final Path file;
  private final Pacer pacer;

  WriteBudget(Path file, Pacer pacer) {
    this.file = file;
    this.pacer = pacer;
  }

  /** How long until this many writes can be sent in a row. */
  Duration roomIn(int writes) throws IOException {
    List<Instant> spent = recent(lines());
    int excess = Math.min(spent.size(), spent.size() + writes - PER_WINDOW);
    return excess <= 0
        ? Duration.ZERO
        : Duration.between(pacer.now(), spent.get(excess - 1).plus(WINDOW));
  }

  void spend() throws IOException {
    Disk.privateDirectory(requireNonNull(file.getParent()));
    List<String> lines = lines();
    if (lines.size() > 2 * PER_WINDOW) {
      String kept = recent(lines).stream().map(WriteBudget::line).collect(Collectors.joining());
      Disk.write(file, true, out -> out.write(kept.getBytes(UTF_8)));
    }
    Files.writeString(
        file, line(pacer.now()), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static String line(Instant time) {
    return time.toEpochMilli() + "\n";
  }

  private List<String> lines() throws IOException {
    return Files.exists(file) ? Files.readAllLines(file, ISO_8859_1) : List.of();
  }

  private List<Instant> recent(List<String> lines) {
    Instant now = pacer.now();
    return lines.stream()
        .filter(MILLIS.asMatchPredicate())
        .map(line -> Instant.ofEpochMilli(Long.parseLong(line)))
        .filter(time -> time.plus(WINDOW).isAfter(now) && time.isBefore(now.plus(WINDOW)))
        .sorted()
        .toList();
  }
}
