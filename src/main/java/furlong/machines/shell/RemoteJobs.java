package furlong.machines.shell;

import static furlong.support.process.Words.quote;

import furlong.support.process.Exit;
import furlong.support.process.Log;
import furlong.support.process.Program;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The programs that one attempt runs on a remote machine. Each leaves its exit code and its time in
 * files there. So ssh's own 255 is never taken for the program's, and no login or round trip counts
 * as the program's time.
 */
final class RemoteJobs {
  /**
   * The script around each program. It turns job control on, so that the program gets a process
   * group of its own and keeps its stdin.
   */
  private static final String WRAPPER =
      """
      cd %2$s || exit
      exec 3>&2 2>/dev/null
      set -m
      {
        trap : INT
        TIMEFORMAT=%%3R
        { time { (exec -- %3$s) 2>&3 3>&-; }; } 2>%1$s.time
        echo $? >%1$s.code
      } &
      echo $! >%1$s.group
      set +m
      wait
      """;

  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final Duration DRAIN = Duration.ofSeconds(5);
  private static final Pattern RESULT =
      Pattern.compile("(\\d+)\n(?:.*\n)?(\\d+)\\D(\\d{3})\n", Pattern.DOTALL);

  private final RemoteMachine machine;
  private final SshConnection connection;
  private final String key;
  private final String directory;
  private final List<Streaming> sessions = new ArrayList<>();

  /** Runs the ssh that carries a program's streams. */
  @FunctionalInterface
  interface Carrier {
    Exit carry(Program ssh) throws IOException, InterruptedException;
  }

  private record Streaming(FutureTask<Exit> exit, Thread thread) {}

  RemoteJobs(RemoteMachine machine, String key) {
    this.machine = machine;
    this.connection = machine.connection();
    this.key = key;
    this.directory = machine.root() + "/run/" + key;
  }

  /** Runs a program whose output goes to a log. */
  Exit run(List<String> words, String in, Log log, Duration limit)
      throws IOException, InterruptedException {
    return run(words, in, "", limit, ssh -> ssh.stream(InputStream.nullInputStream(), log, log));
  }

  /** Runs a program to its end. What it leaves in the background lives until {@link #end}. */
  Exit run(List<String> words, String in, String exports, Duration limit, Carrier carrier)
      throws IOException, InterruptedException {
    String job = quote(directory + "/" + sessions.size());
    String script =
        machine.preamble() + exports + "\n" + WRAPPER.formatted(job, quote(in), Words.join(words));
    connection.onEnd(ending());
    connection.run(
        "mkdir -p "
            + quote(directory)
            + " "
            + quote(in)
            + "; printf %s "
            + quote(script)
            + " >"
            + job);
    String mark = Scripts.MARK + "=" + Scripts.mark("", key);
    Program ssh = connection.session("exec env " + mark + " bash --noprofile --norc " + job);
    long start = System.nanoTime();
    FutureTask<Exit> exit = new FutureTask<>(() -> carrier.carry(ssh));
    sessions.add(new Streaming(exit, SshConnection.inBackground(exit)));
    while (true) {
      Duration left = limit.minusNanos(System.nanoTime() - start);
      // A daemon can hold the streams open long after the program ended, so look for its result.
      boolean over = ended(exit, left.compareTo(LOOK_EVERY) < 0 ? left : LOOK_EVERY);
      Optional<Exit> result = result(job, over, start);
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (result.isPresent()) {
        return result.get();
      } else if (over) {
        connection.confirmOpen();
        throw new IOException(
            "the session on "
                + connection.host()
                + " ended without the command's exit code; check the machine's memory and disk");
      } else if (waited.compareTo(limit) >= 0) {
        return new Exit(-1, true, waited);
      }
    }
  }

  /** Kills what still runs, and waits a little for the last of its output. */
  void end() throws IOException, InterruptedException {
    end(DRAIN);
  }

  /** Leaves what still runs, such as a service that a setup script started. */
  void detach() throws IOException, InterruptedException {
    connection.onEnd("");
    for (Streaming session : sessions) {
      ended(session.exit(), LOOK_EVERY);
    }
  }

  void end(Duration drain) throws IOException, InterruptedException {
    if (sessions.isEmpty()) {
      return;
    }
    try {
      if (connection.isOpen()) {
        connection.run(ending());
        connection.onEnd("");
      }
      for (Streaming session : sessions) {
        ended(session.exit(), drain);
      }
    } finally {
      sessions.forEach(session -> session.thread().interrupt());
    }
    sessions.clear();
  }

  /**
   * The script that ends the attempt's programs. A program that still runs is interrupted, and has
   * five seconds to tidy up. Then the scripts are removed, so that a session that has yet to start
   * finds nothing to run.
   */
  private String ending() {
    return """
        for file in @/*.group; do
          if [ -s "$file" ] && [ ! -s "${file%.group}.code" ] && kill -INT -- "-$(cat "$file")"; then
            for try in {1..50}; do [ ! -s "${file%.group}.code" ] && sleep 0.1 || break; done
          fi
        done 2>/dev/null
        groups=$(cat @/*.group 2>/dev/null) || true
        rm -rf @ || true
        for group in $groups; do kill -KILL -- "-$group" 2>/dev/null || true; done
        """
            .replace("@", quote(directory))
        + Scripts.killAttempt(key);
  }

  private Optional<Exit> result(String job, boolean over, long start)
      throws IOException, InterruptedException {
    // Once a session is over its group's number may be given to a stranger, so it is forgotten.
    String script =
        "if [ -s @.code ]; then cat @.code @.time; " + (over ? ": >@.group; " : "") + "fi";
    Matcher result = RESULT.matcher(connection.run(script.replace("@", job)).text());
    if (!result.matches()) {
      return Optional.empty();
    }
    // The remote clock can jump; the program cannot have taken longer than we waited.
    long nanos = Long.parseLong(result.group(2) + result.group(3)) * 1_000_000;
    Duration elapsed = Duration.ofNanos(Math.min(nanos, System.nanoTime() - start));
    return Optional.of(new Exit(Integer.parseInt(result.group(1)), false, elapsed));
  }

  private static boolean ended(FutureTask<Exit> exit, Duration within)
      throws IOException, InterruptedException {
    try {
      exit.get(within.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw new IOException("cannot run ssh: " + e.getMessage(), e);
    }
  }
}
