package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Looks at what attempts do, from outside. */
public final class Watch {
  private Watch() {}

  /** Waits for something that must happen, however busy the machine is. */
  public static void until(String what, Callable<Boolean> happened) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!happened.call()) {
      assertThat(deadline - System.nanoTime()).as("waiting until " + what).isPositive();
      Thread.sleep(20);
    }
  }

  /** The process whose number a command writes to this file. */
  public static long pidIn(Path file) throws Exception {
    until(file + " is written", () -> Files.exists(file) && Files.readString(file).endsWith("\n"));
    return Long.parseLong(Files.readString(file).strip());
  }

  /** A zombie that nobody has collected yet has no command, and counts as dead. */
  public static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  public static void dies(long pid) throws Exception {
    until("process " + pid + " is gone", () -> !isRunning(pid));
  }

  /** Starts Furlong as a process, with its output in the user's home. */
  public static Process start(Cli user, String... arguments) throws IOException {
    return user.process(arguments)
        .redirectErrorStream(true)
        .redirectOutput(user.home().resolve("output.txt").toFile())
        .start();
  }

  /** The {@code timing} of each record in the user's default ledger. */
  public static List<JsonNode> timings(Cli user) throws IOException {
    List<JsonNode> timings = new ArrayList<>();
    for (JsonNode record : records(user)) {
      timings.add(record.path("timing"));
    }
    return timings;
  }

  public static List<JsonNode> records(Cli user) throws IOException {
    List<JsonNode> records = new ArrayList<>();
    for (String line : Files.readAllLines(user.home().resolve("state/furlong/timings.jsonl"))) {
      records.add(Json.MAPPER.readTree(line));
    }
    return records;
  }
}
