package furlong.machines.shell;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Measures a line of bash on the machine where it runs. The clock starts inside the shell that runs
 * the line, so no start-up of ours counts, and nothing has to be guessed and subtracted.
 */
final class UsageProbe {
  /**
   * The script that measures peak memory. Bash cannot ask for a child's peak memory, but the time
   * of GNU, Busybox and BSD can, and so can perl.
   */
  private static final String MEMORY =
      """
      report=$1; shift; mkdir -p "${report%/*}"; : >"$report"
      if time=$(type -P time); then
        "$time" -f %M true 2>/dev/null && exec "$time" -a -o "$report" -f 'kilobytes %M' "$@"
        "$time" -l -o /dev/null true 2>/dev/null && exec "$time" -l -a -o "$report" "$@"
      fi
      case $OSTYPE-$HOSTTYPE in linux*-x86_64) getrusage=98 ;; linux*-aarch64) getrusage=165 ;; esac
      [ -n "$getrusage" ] && type -P perl >/dev/null || exec "$@"
      exec perl -e '($call, $report) = splice @ARGV, 0, 2; system @ARGV; $code = $? & 127 ? 128 + ($? & 127) : $? >> 8;
        $usage = "\\0" x 144; open R, ">>", $report;
        print R "kilobytes ", (unpack "q5", $usage)[4], "\\n" if syscall($call + 0, -1, $usage) == 0;
        exit $code' "$getrusage" "$report" "$@"
      """;

  private static final String CLOCKS =
      """
      exec 8>&2 9>>"$1"; shift
      TIMEFORMAT='seconds %3R %3U %3S'
      { time "$@" 2>&8 8>&-; code=$? to=$EPOCHREALTIME; } 2>&9
      echo "to $to" >&9
      exit $code
      """;

  private static final String START = "echo \"from $EPOCHREALTIME\" >&9; exec 9>&-; ";

  /** Matches a number of seconds, whose decimal point is the locale's. */
  private static final String SECONDS = " (\\d{1,12}[^\\d\\n]\\d{3,6})";

  private final String report;

  /** Reads what was written to the report's file. */
  UsageProbe(String report) {
    this.report = report;
  }

  /**
   * The words that run the line, and write to that file.
   *
   * @param limit holds a program to its CPUs
   */
  static List<String> around(String line, String file, UnaryOperator<List<String>> limit) {
    // -p keeps these two shells from reading the user's BASH_ENV, which is meant for the
    // measured line.
    List<String> words =
        new ArrayList<>(
            List.of(
                "bash", "-pc", MEMORY, "furlong", file, "bash", "-pc", CLOCKS, "furlong", file));
    words.addAll(limit.apply(List.of("bash", "-c", START + line)));
    return words;
  }

  /**
   * The line's wall time. Before bash 5 this has only milliseconds, and includes the shell's start.
   *
   * @param waited how long Furlong waited in all, which is the answer if the machine's clock jumped
   */
  Duration wallTime(Duration waited) {
    return find("^from" + SECONDS)
        .flatMap(
            from ->
                find("^to" + SECONDS).map(to -> seconds(to.group(1)).minus(seconds(from.group(1)))))
        .or(() -> times().map(times -> seconds(times.group(1))))
        .filter(time -> time.compareTo(Duration.ZERO) > 0 && time.compareTo(waited) <= 0)
        .orElse(waited);
  }

  /** User and system time of the line and all that it waited for. */
  Optional<Duration> cpuTime() {
    return times().map(times -> seconds(times.group(2)).plus(seconds(times.group(3))));
  }

  /** The most bytes that the line, or any one process that it waited for, had resident. */
  Optional<Long> peakMemory() {
    return find("^kilobytes (\\d{1,15})$")
        .map(size -> Long.parseLong(size.group(1)) * 1024)
        .or(
            () ->
                find("^ *(\\d{1,18}) +maximum resident set size")
                    .map(size -> Long.valueOf(size.group(1))))
        .filter(bytes -> bytes > 0);
  }

  private Optional<MatchResult> times() {
    return find("^seconds" + SECONDS.repeat(3));
  }

  private Optional<MatchResult> find(String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE).matcher(report).results().findFirst();
  }

  private static Duration seconds(String decimal) {
    return Duration.parse("PT" + decimal.replaceFirst("\\D", ".") + "S");
  }
}
