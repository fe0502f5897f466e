package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import furlong.support.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A program to start. Credentials are left out of its environment unless it is {@link #trusted}.
 */
public final class Program {
  private static final Duration NO_TIMEOUT = Duration.ofDays(3650);

  private final Environment environment;
  private final List<String> words;
  private final Map<String, String> added = new HashMap<>();
  private Predicate<String> removed = name -> false;
  private Path directory;
  private Duration timeout = NO_TIMEOUT;
  private boolean trusted;

  private Program(Environment environment, List<String> words) {
    this.environment = environment;
    this.words = List.copyOf(words);
    this.directory = environment.directory();
  }

  public static Program of(Environment environment, String... words) {
    return new Program(environment, List.of(words));
  }

  public static Program of(Environment environment, List<String> words) {
    return new Program(environment, words);
  }

  /** The words that run a fixture's command, with the options that GitHub gives a bash step. */
  public static List<String> bash(String script) {
    return List.of("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script);
  }

  public Program in(Path workingDirectory) {
    directory = workingDirectory;
    return this;
  }

  public Program with(Map<String, String> variables) {
    added.putAll(variables);
    return this;
  }

  /** Leaves out the inherited variables whose names match. */
  public Program without(Predicate<String> names) {
    removed = removed.or(names);
    return this;
  }

  public Program timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Keeps the credentials: for the user's own command on their own machine, and for git and gh. */
  public Program trusted() {
    trusted = true;
    return this;
  }

  /** Runs to the end with no input and keeps the output. */
  public Output capture() throws IOException, InterruptedException {
    return capture(new byte[0]);
  }

  public Output capture(byte[] input) throws IOException, InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Exit exit = stream(new ByteArrayInputStream(input), out, err);
    String said = err.size() == 0 ? "" : Secrets.redact(err.toString(UTF_8), environment).strip();
    return new Output(words, exit, out.toByteArray(), said);
  }

  /**
   * Runs to the end, copying its streams as they come. A timeout or an interrupt kills its whole
   * tree.
   */
  public Exit stream(InputStream in, OutputStream out, OutputStream err)
      throws IOException, InterruptedException {
    Child child = start();
    Pump.feed(in, child.stdin());
    Pump outPump = Pump.start(child.stdout(), out);
    Pump errPump = Pump.start(child.stderr(), err);
    Exit exit = child.await(timeout);
    outPump.finish();
    errPump.finish();
    return exit;
  }

  /**
   * Runs the program to its end on Furlong's own output streams, and on Furlong's input too if
   * asked. Without that input, the program never learns that the reader of its output has gone.
   */
  public Exit passThrough(boolean withInput) throws IOException, InterruptedException {
    Streams streams = environment.streams();
    if (!withInput || !streams.standard()) {
      return stream(
          withInput ? streams.in() : InputStream.nullInputStream(), streams.out(), streams.err());
    }
    streams.out().flush();
    // This idle cat is a witness: a signal to Furlong's process group ends it before Furlong can
    // hear of the program's end.
    try (Child witness = Program.of(environment, "/bin/cat").start()) {
      Child child = new Child(builder(words).inheritIO().start());
      Exit exit = child.await(timeout, () -> stopGently(child, witness));
      return exit.withGroupSignalled(wasSignalled(witness));
    }
  }

  /**
   * Runs to the end under a {@link Supervisor}, copying its output. What it leaves in the
   * background lives on.
   */
  public Exit unattended(OutputStream out, OutputStream err)
      throws IOException, InterruptedException {
    Path report = Files.createTempFile("furlong-", ".exit");
    try {
      Child supervisor = new Child(builder(Supervisor.around(words, report, environment)).start());
      Pump outPump = Pump.start(supervisor.stdout(), out);
      Pump errPump = Pump.start(supervisor.stderr(), err);
      Exit exit = supervisor.await(timeout, () -> Supervisor.stopGently(supervisor));
      outPump.finish();
      errPump.finish();
      return exit.timedOut() ? exit : Supervisor.exit(Files.readString(report), exit.elapsed());
    } finally {
      Files.deleteIfExists(report);
    }
  }

  /** Starts the program with pipes that the caller must read and write. */
  public Child start() throws IOException {
    return new Child(builder(words).start());
  }

  /** Starts the program under a {@link Supervisor}. */
  public Job supervise(OutputStream log) throws IOException {
    return new Job(
        new Child(builder(Supervisor.around(words, null, environment)).start()), log, timeout);
  }

  /**
   * Passes on a signal only if Furlong alone received it. A program that received it too would take
   * a second signal as an order to cut its tidying short.
   */
  private void stopGently(Child child, Child witness) {
    List<ProcessHandle> descendants = child.descendants().toList();
    try {
      if (!wasSignalled(witness)) {
        Stream<String> ids =
            Stream.concat(Stream.of(child.handle()), descendants.stream())
                .map(process -> String.valueOf(process.pid()));
        String kill = "kill -s " + StopSignals.toForward() + " " + ids.collect(joining(" "));
        Program.of(environment, "/bin/sh", "-c", kill).capture();
      }
      StopSignals.awaitThenKill(List.of(child.handle()), descendants);
    } catch (IOException | InterruptedException e) {
      // The program is killed afterwards, whether or not the signal reached it.
    }
  }

  private static boolean wasSignalled(Child witness) throws IOException, InterruptedException {
    witness.stdin().close();
    return witness.await(Duration.ofSeconds(5)).looksInterrupted();
  }

  private ProcessBuilder builder(List<String> command) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.keySet().removeIf(trusted ? removed : removed.or(Secrets::isCredential));
    variables.putAll(added);
    // The JVM would search its own PATH, not the one that the child is given.
    String name = command.get(0);
    Path program =
        new Environment(variables, directory, environment.streams(), environment.pacer())
            .find(name)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "cannot find the program \"" + name + "\"; install it or add it to PATH"));
    List<String> resolved = new ArrayList<>(command);
    resolved.set(0, program.toString());
    ProcessBuilder builder = new ProcessBuilder(resolved).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }
}
