package furlong.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.command.Action;
import furlong.support.process.Environment;
import furlong.support.process.Streams;
import furlong.support.time.Pacer;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** The process around {@link Furlong}: its streams, its signals and its exit. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  static int run(String... args) {
    // Left to itself, picocli searches every jar for Groovy and loads converters that no option
    // uses.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");

    CountDownLatch finished = new CountDownLatch(1);
    Thread worker = Thread.currentThread();
    // Ctrl-C and SIGTERM become an interrupt, and the JVM stays until the work has tidied up.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker, finished)));
    int code;
    try {
      StandardOutput stdout = new StandardOutput();
      code = Furlong.run(List.of(args), environment(stdout));
      if (stdout.loss().isPresent()) {
        System.err.println("furlong: cannot write to standard output: " + stdout.loss().get());
        code = Action.BAD_INPUT;
      }
    } finally {
      finished.countDown();
    }
    return code;
  }

  private static void stop(Thread worker, CountDownLatch finished) {
    worker.interrupt();
    try {
      finished.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The user's variables, with the locale that the launcher replaced for the JVM's sake. */
  private static Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    String locale = System.getProperty("furlong.locale");
    if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return variables;
  }

  private static Environment environment(StandardOutput stdout) {
    PrintStream out = new PrintStream(new BufferedOutputStream(stdout, 1 << 16), false, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Java cannot tell which of its streams is a terminal, so the launcher does.
    String terminals = System.getProperty("furlong.terminals", "");
    Streams.Terminal terminal =
        new Streams.Terminal(
            terminals.contains("0"),
            terminals.contains("1"),
            terminals.contains("2"),
            Integer.getInteger("furlong.columns"));
    return new Environment(
        variables(),
        Path.of("").toAbsolutePath(),
        new Streams(System.in, out, err, true, terminal),
        Pacer.SYSTEM);
  }
}
