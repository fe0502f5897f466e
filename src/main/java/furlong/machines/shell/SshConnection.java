package furlong.machines.shell;

import static furlong.support.process.Words.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.process.Child;
import furlong.support.process.Environment;
import furlong.support.process.Output;
import furlong.support.process.Program;
import furlong.support.process.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * One SSH connection, which commands and rsync share. A bash at its far end serves Furlong's own
 * scripts, so each costs a round trip and no login. That bash reads from Furlong, so it ends, and
 * the connection with it, however Furlong ends.
 */
final class SshConnection {
  /**
   * The script that starts the connection. Its ssh ignores the terminal's Ctrl-C, because Furlong
   * needs the connection to stop the remote work.
   */
  private static final String MASTER =
      "trap '' INT; sockets=$1; shift; \"$@\"; rm -rf \"$sockets\"";

  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final Duration LOGIN_PATIENCE = Duration.ofMinutes(1);
  private static final Reply CLOSED = new Reply(-1, "");

  private final Environment environment;
  private final SshTarget target;
  private final Path sockets;
  private final Child master;
  private final String endOfReply = UUID.randomUUID() + " ";
  private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
  private final FutureTask<String> complaints;
  private @Nullable SshConnection earlier;
  private int unanswered;
  private volatile boolean closed;

  /** A script's exit code and output. Each character is one byte, as file names need. */
  record Reply(int code, String bytes) {
    String text() {
      return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    /** The end of the output, after any list of names. */
    private String lastWords() {
      return text().substring(text().lastIndexOf('\0') + 1).strip();
    }
  }

  private SshConnection(Environment environment, SshTarget target) throws IOException {
    this.environment = environment;
    this.target = target;
    // A socket's path holds about 100 bytes, too few for a state or macOS temporary directory.
    this.sockets = Files.createTempDirectory(Path.of("/tmp"), "furlong-");
    Files.writeString(
        sockets.resolve("rsh"),
        "shift; exec " + Words.join(ssh("no")) + " \"$FURLONG_ENTER\" \"$@\"\n");
    List<String> words = new ArrayList<>(List.of("bash", "-c", MASTER, "ssh", sockets.toString()));
    words.addAll(ssh("yes"));
    words.add("exec bash --noprofile --norc");
    this.master = Program.of(environment, words).start();
    InputStream stderr = master.stderr();
    this.complaints = new FutureTask<>(() -> new String(stderr.readAllBytes(), UTF_8).strip());
  }

  static SshConnection open(Environment environment, SshTarget target)
      throws IOException, InterruptedException {
    SshConnection link = new SshConnection(environment, target);
    inBackground(link.complaints);
    inBackground(link::readReplies);
    boolean opened = false;
    try {
      link.send("true", "");
      Reply greeting = link.replies.poll(LOGIN_PATIENCE.toSeconds(), TimeUnit.SECONDS);
      link.unanswered = 0;
      opened = greeting != null && greeting.code() == 0;
      if (!opened) {
        throw new IOException(target.explain(link.complaints()));
      }
      return link;
    } finally {
      if (!opened) {
        link.kill();
      }
    }
  }

  static Thread inBackground(Runnable task) {
    Thread thread = new Thread(task, "ssh");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  String host() {
    return target.host();
  }

  boolean isOpen() {
    return !closed;
  }

  /** Runs a script that must succeed. */
  Reply run(String script) throws IOException, InterruptedException {
    return run(script, "");
  }

  /** Runs a script that must succeed, with input that has one character for each byte. */
  Reply run(String script, String input) throws IOException, InterruptedException {
    send(script, input);
    Reply reply = next();
    if (reply.code() != 0) {
      throw new IOException("Furlong's own work failed on " + host() + ": " + reply.lastWords());
    }
    return reply;
  }

  private void send(String script, String input) throws IOException, InterruptedException {
    while (unanswered > 0) {
      next();
    }
    String run = "(set -e; eval " + quote(script) + ") 2>&1";
    // Input that nobody read would be taken for the next script, so all of it is always read.
    String request =
        input.isEmpty()
            ? run + " </dev/null"
            : "{ head -c "
                + input.length()
                + " || kill $$; } | { "
                + run
                + "; c=$?; cat >/dev/null; exit $c; }";
    unanswered++;
    write((request + "; printf '\\n%s%s\\n' " + quote(endOfReply) + " $?\n").getBytes(UTF_8));
    write(input.getBytes(ISO_8859_1));
  }

  /** Sets what the far end runs when the connection ends, in place of what was set before. */
  void onEnd(String script) throws IOException, InterruptedException {
    while (unanswered > 0) {
      next();
    }
    write(("trap " + quote(script) + " EXIT\n").getBytes(UTF_8));
  }

  /** A command for the login shell, with streams of its own. */
  Program session(String command) {
    return Program.of(environment, Stream.concat(ssh("no").stream(), Stream.of(command)).toList());
  }

  /** Copies from a local directory into a remote one that exists. */
  void rsync(Path from, String to, List<String> options, String input)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("rsync", "--links", "--perms", "--times"));
    words.addAll(options);
    // Versions of rsync disagree on how to quote a remote path, so only its ssh is told of it.
    words.addAll(List.of("--rsh=bash " + sockets.resolve("rsh"), "./", "host:."));
    Output output =
        Program.of(environment, words)
            .in(from)
            .with(Map.of("FURLONG_ENTER", "cd " + quote(to) + " &&"))
            .capture(input.getBytes(ISO_8859_1));
    if (!output.exit().succeeded()) {
      confirmOpen();
      output.orFail("cannot copy " + from + " to " + host());
    }
  }

  /**
   * Throws if Ctrl-C or a lost connection is the reason why a program of Furlong's has just failed.
   */
  void confirmOpen() throws IOException, InterruptedException {
    // Ctrl-C reaches Furlong's programs before Furlong itself, so wait for the interrupt to
    // arrive.
    Thread.sleep(300);
    run("true");
  }

  void close() throws IOException, InterruptedException {
    try {
      if (!closed) {
        master.stdin().close();
        master.await(Duration.ofSeconds(5));
      }
    } finally {
      kill();
    }
  }

  /** Keeps an earlier connection to the machine for as long as this one. */
  void endWith(SshConnection replaced) {
    earlier = replaced;
  }

  /** Drops the connection without a goodbye, as suits a machine that is about to be deleted. */
  void kill() {
    closed = true;
    master.close();
    if (earlier != null) {
      earlier.kill();
    }
    FileUtils.deleteQuietly(sockets.toFile());
  }

  private List<String> ssh(String isMaster) {
    return target.ssh(
        SshTarget.settings("ControlMaster=" + isMaster, "ControlPath=" + sockets.resolve("s")));
  }

  private Reply next() throws IOException, InterruptedException {
    Reply reply = closed ? CLOSED : replies.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    if (reply == null || reply.equals(CLOSED)) {
      String said = complaints().lines().reduce("", (first, later) -> " (" + later + ")");
      kill();
      throw new IOException(
          "lost the connection to " + host() + said + "; check the network and the machine");
    }
    unanswered--;
    return reply;
  }

  private void write(byte[] bytes) {
    try {
      master.stdin().write(bytes);
      master.stdin().flush();
    } catch (IOException gone) {
      // The reader sees the same end, and reports it with ssh's own words.
    }
  }

  private String complaints() throws InterruptedException {
    try {
      return complaints.get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return "no answer";
    }
  }

  private void readReplies() {
    StringBuilder reply = new StringBuilder();
    int lineStart = 0;
    try (InputStream in = new BufferedInputStream(master.stdout())) {
      for (int b = in.read(); b >= 0; b = in.read()) {
        if (b == '\n' && reply.indexOf(endOfReply, lineStart) == lineStart) {
          int code = Integer.parseInt(reply.substring(lineStart + endOfReply.length()));
          replies.add(new Reply(code, reply.substring(0, lineStart - 1)));
          reply.setLength(0);
        } else {
          reply.append((char) b);
        }
        lineStart = b == '\n' ? reply.length() : lineStart;
      }
    } catch (IOException gone) {
      // However the stream ends, no more replies come.
    } finally {
      closed = true;
      replies.add(CLOSED);
    }
  }
}
