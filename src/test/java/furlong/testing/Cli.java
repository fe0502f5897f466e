package furlong.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.cli.Furlong;
import furlong.support.input.Json;
import furlong.support.process.Environment;
import furlong.support.process.Exit;
import furlong.support.process.Program;
import furlong.support.process.Streams;
import furlong.support.time.Pacer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user with a home directory of their own, who runs Furlong in {@code <home>/work}. */
public final class Cli {
  private static final Pattern NOT_INHERITED =
      Pattern.compile("(XDG|AWS|GH|GITHUB|HCLOUD|FURLONG)_.*|SSH_CONNECTION|COLUMNS|NO_COLOR");

  private final Path home;
  private final Map<String, String> variables = new HashMap<>(System.getenv());
  private Path directory;
  private Pacer pacer = Pacer.SYSTEM;
  private Streams.Terminal terminal = Streams.Terminal.NONE;
  private byte[] input = new byte[0];

  /** HOME itself stays, so that real toolchains find their installations. */
  public Cli(Path home) {
    this.home = home;
    this.directory = home.resolve("work");
    directory.toFile().mkdirs();
    variables.keySet().removeIf(NOT_INHERITED.asMatchPredicate());
    variables.put("XDG_STATE_HOME", home.resolve("state").toString());
    variables.put("XDG_CONFIG_HOME", home.resolve("config").toString());
    variables.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    variables.put("GH_CONFIG_DIR", home.resolve("gh").toString());
    variables.put("AWS_SHARED_CREDENTIALS_FILE", home.resolve("aws/credentials").toString());
    variables.put("AWS_CONFIG_FILE", home.resolve("aws/config").toString());
    variables.put("AWS_EC2_METADATA_DISABLED", "true");
  }

  /** What one run printed. */
  public record Result(int code, String out, String err) {
    public Result exits(int expected) {
      assertThat(code).as("exit code; stdout:%n%s%nstderr:%n%s", out, err).isEqualTo(expected);
      assertThat(err).doesNotContain("internal error");
      return this;
    }

    public Result succeeds() {
      return exits(0);
    }

    /** Bad input: exit 2, with these words in the message. */
    public Result refuses(String... words) {
      assertThat(exits(2).err).contains(words);
      return this;
    }

    public JsonNode json() {
      try {
        return Json.MAPPER.readTree(out);
      } catch (IOException e) {
        throw new AssertionError("not JSON:\n" + out, e);
      }
    }
  }

  public Cli env(String name, String value) {
    variables.put(name, value);
    return this;
  }

  public Cli unset(String name) {
    variables.remove(name);
    return this;
  }

  public Cli in(Path workingDirectory) {
    directory = workingDirectory;
    return this;
  }

  public Cli pacer(Pacer value) {
    pacer = value;
    return this;
  }

  public Cli terminal(Streams.Terminal value) {
    terminal = value;
    return this;
  }

  public Cli stdin(String text) {
    input = text.getBytes(UTF_8);
    return this;
  }

  public Path home() {
    return home;
  }

  public Path path(String relative) {
    return directory.resolve(relative);
  }

  /** Writes a file under the working directory. */
  public Path write(String relative, String text) {
    try {
      Files.createDirectories(path(relative).getParent());
      return Files.writeString(path(relative), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String relative) {
    try {
      return Files.readString(path(relative));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** This user's surroundings, with the output going to the given streams. */
  public Environment environment(OutputStream out, OutputStream err) {
    Streams streams =
        new Streams(
            new ByteArrayInputStream(input),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            terminal);
    return new Environment(variables, directory, streams, pacer);
  }

  /** Runs Furlong in this JVM. */
  public Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = Furlong.run(List.of(arguments), environment(out, err));
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Furlong as a process of its own, for tests that kill it or run several at once. */
  public ProcessBuilder process(String... arguments) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                "furlong.cli.Main"));
    words.addAll(List.of(arguments));
    return program(words);
  }

  /** Any program, as this user would start it. */
  public ProcessBuilder program(List<String> words) {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  /** Runs any program to its end as this user. */
  public Result exec(String... words) {
    try {
      Environment environment =
          environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      Exit exit =
          Program.of(environment, words).trusted().timeout(Duration.ofMinutes(15)).stream(
              new ByteArrayInputStream(input), out, err);
      return new Result(exit.code(), out.toString(UTF_8), err.toString(UTF_8));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /**
   * Runs git in the working directory, as an author who needs no configuration, and gives its
   * output.
   */
  public String git(String... arguments) {
    Stream<String> git =
        Stream.of(
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
            "-c",
            "init.defaultBranch=main");
    return exec(Stream.concat(git, Stream.of(arguments)).toArray(String[]::new))
        .succeeds()
        .out()
        .strip();
  }
}
