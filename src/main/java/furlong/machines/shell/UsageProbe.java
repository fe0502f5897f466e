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
      %s
      TIMEFORMAT='seconds %%3R %%3U %%3S'
      { time "$@" 2>&8 8>&-; code=$? to=$EPOCHREALTIME; } 2>&9
      echo "to $to" >&9
      exit $code
      """;

  /**
   * The script that adds up the memory of this shell's descendants every 10 ms, on Linux. A page
   * that several of them share counts once. An orphan is known by its process group. The loop
   * starts no process, so a busy machine seldom delays it.
   */
  private static final String SAMPLER =
      """
      if [ -r /proc/self/smaps_rollup ] && ((BASH_VERSINFO >= 4)); then
        echo "together 0" >&9
        {
          exec 7<> <(:)
          most=0
          read -r stat </proc/$$/stat; fields=(${stat##*) ? }); group=${fields[1]}
          while [ -d /proc/$$ ]; do
            sum=0
            for process in /proc/[0-9]*; do
              pid=${process#/proc/}
              if [ -z "${parent[pid]}" ] && read -r stat <$process/stat; then
                stat=${stat##*) ? }
                fields=($stat)
                parent[pid]=${fields[0]}
                ((fields[1] == group && pid > $$ && fields[0] < $$)) && parent[pid]=$$
              fi
              for ((up = pid; up > 1 && up != $$ && up != BASHPID; up = parent[up])); do :; done
              if ((up == $$ && pid != $$)) && mapfile sizes <$process/smaps_rollup; then
                [[ ${sizes[*]} =~ [[:space:]]Pss:\\ +([0-9]+) ]] && ((sum += BASH_REMATCH[1]))
              fi
            done
            ((sum <= most)) || echo "together $((most = sum))" >&9
            read -rt 0.01 <&7
          done
        } >/dev/null 2>&1 8>&- &
        trap "kill $!" EXIT
      fi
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
   * @param preamble runs in the line's shell before the clock starts
   * @param together whether to add up the memory of the line's processes, which takes CPU time from
   *     them
   * @param limit holds a program to its CPUs
   */
  static List<String> around(
      String preamble,
      String line,
      String file,
      boolean together,
      UnaryOperator<List<String>> limit) {
    String clocks = CLOCKS.formatted(together ? SAMPLER : "");
    // -p keeps these two shells from reading the user's BASH_ENV, which is meant for the
    // measured line.
    List<String> words =
        new ArrayList<>(
            List.of(
                "bash", "-pc", MEMORY, "furlong", file, "bash", "-pc", clocks, "furlong", file));
    words.addAll(limit.apply(List.of("bash", "-c", preamble + START + line)));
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

  /**
   * The most bytes that the line's processes were seen to hold together. A peak may fall between
   * two samples, so this is never taken to be less than the largest process.
   */
  Optional<Long> peakTreeMemory() {
    return Pattern.compile("^together (\\d{1,15})$", Pattern.MULTILINE)
        .matcher(report)
        .results()
        .map(size -> Long.parseLong(size.group(1)) * 1024)
        .max(Long::compare)
        .map(sampled -> Math.max(sampled, peakMemory().orElse(0L)))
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
