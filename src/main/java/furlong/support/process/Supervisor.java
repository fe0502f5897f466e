package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The bash that runs a program as CI does: with no input and no terminal, in a process group that
 * dies with Furlong, even after {@code kill -9}.
 */
final class Supervisor {
  static final int KILLED = 137;

  /**
   * The first group runs the program, and reports on it. The second passes on each signal that we
   * name on stdin, and kills the first when stdin closes, which happens however Furlong ends.
   */
  private static final String SCRIPT =
      """
      furlong_report=$1; shift
      if [ -n "$furlong_report" ]; then exec 3>"$furlong_report" 4>&1; else exec 3>&1 4>&2; fi
      exec 5>&2 >/dev/null 2>&1
      set -m
      {
        trap furlong_heard=signalled HUP INT TERM
        furlong_from=$EPOCHREALTIME
        (exec -- "$@") </dev/null >&4 2>&5 3>&- 4>&- 5>&-
        echo "$? $furlong_from $EPOCHREALTIME $furlong_heard" >&3
      } &
      job=$!
      exec 3>&- 4>&-
      { while read -r signal; do kill "-$signal" -- "-$job"; done; kill -KILL -- "-$job"; } <&0 5>&- &
      set +m
      [ -z "$furlong_report" ] || { wait $job; kill -KILL $!; }
      wait
      """;

  /**
   * The supervisor's report. Before bash 5 the report has no times, and its decimal point is the
   * locale's.
   */
  private static final Pattern REPORT =
      Pattern.compile("(\\d+) (?:(\\d+)\\D(\\d{6}) (\\d+)\\D(\\d{6})| ) (signalled)?\\s*");

  private Supervisor() {}

  /**
   * The command line that runs these words under a supervisor.
   *
   * @param report with a file, the supervisor reports there and ends with the program; without one,
   *     it reports on stdout, sends all output to stderr, and stays until stdin closes
   */
  static List<String> around(List<String> words, @Nullable Path report, Environment environment) {
    List<String> all = new ArrayList<>(newSession(environment));
    // -p keeps bash from reading the user's BASH_ENV and SHELLOPTS, which are for the program.
    all.addAll(List.of(environment.find("bash").map(Path::toString).orElse("bash"), "-pc", SCRIPT));
    all.addAll(List.of("furlong", report == null ? "" : report.toString()));
    all.addAll(words);
    return all;
  }

  /**
   * Reads the supervisor's report. The supervisor's clock leaves out its own start-up, but that
   * clock can jump, which Furlong's cannot.
   */
  static Exit exit(@Nullable String line, Duration waited) {
    Matcher report = REPORT.matcher(line == null ? "" : line);
    if (!report.matches()) {
      return new Exit(KILLED, false, waited);
    }
    long micros =
        report.group(2) == null
            ? 0
            : Long.parseLong(report.group(4) + report.group(5))
                - Long.parseLong(report.group(2) + report.group(3));
    boolean sound = micros > 0 && micros * 1000 < waited.toNanos();
    return new Exit(
        Integer.parseInt(report.group(1)),
        false,
        sound ? Duration.ofNanos(micros * 1000) : waited,
        report.group(6) != null);
  }

  /** Passes our own Ctrl-C on, and lets the program tidy up. */
  static void stopGently(Child supervisor) {
    List<ProcessHandle> shells = supervisor.handle().children().toList();
    List<ProcessHandle> program = shells.stream().flatMap(ProcessHandle::children).toList();
    List<ProcessHandle> descendants = program.stream().flatMap(ProcessHandle::descendants).toList();
    try {
      supervisor.stdin().write((StopSignals.toForward() + "\n").getBytes(UTF_8));
      supervisor.stdin().flush();
    } catch (IOException ended) {
      // The supervisor has ended already, so there is nobody to pass the signal to.
    }
    StopSignals.awaitThenKill(program, descendants);
  }

  /** macOS has no setsid, but it has perl. */
  private static List<String> newSession(Environment environment) {
    return environment
        .find("setsid")
        .map(setsid -> List.of(setsid.toString()))
        .or(
            () ->
                environment
                    .find("perl")
                    .map(perl -> List.of(perl.toString(), "-MPOSIX", "-e", "setsid; exec @ARGV")))
        .orElseThrow(
            () ->
                new BadInputException(
                    "cannot find setsid or perl, which keep a command off your terminal; install util-linux"));
  }
}
