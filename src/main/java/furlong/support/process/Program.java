package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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
    return new Output(
        words, exit, out.toByteArray(), Secrets.redact(err.toString(UTF_8), environment).strip());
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

  /** Runs to the end on Furlong's own output streams, and on its input too if asked. */
  public Exit passThrough(boolean withInput) throws IOException, InterruptedException {
    Streams streams = environment.streams();
    if (!streams.standard()) {
      return stream(
          withInput ? streams.in() : InputStream.nullInputStream(), streams.out(), streams.err());
    }
    streams.out().flush();
    ProcessBuilder builder = builder(words).inheritIO();
    if (!withInput) {
      builder.redirectInput(new File("/dev/null"));
    }
    Exit exit = new Child(builder.start()).await(timeout);
    if (exit.code() == 130) {
      // Ctrl-C reaches the child before us. Let our own interrupt arrive, so that this is not taken
      // for a failure.
      Thread.sleep(500);
    }
    return exit;
  }

  /** Starts it with pipes that the caller serves. */
  public Child start() throws IOException {
    return new Child(builder(words).start());
  }

  /** Starts it in a process group that dies with Furlong, even after {@code kill -9}. */
  public Job supervise(OutputStream log) throws IOException {
    return new Job(new Child(builder(Job.wrap(words)).start()), log, timeout);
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
