package furlong.machines.shell;

import furlong.batch.Waiting;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** This machine, as all local arms share it. */
final class LocalMachine {
  /**
   * How many Furlong processes hold a turn around this one. A measured command may itself run
   * Furlong, which must neither wait for its parent nor use its directory.
   */
  static final String DEPTH = "FURLONG_DEPTH";

  private final Environment environment;
  private final int depth;
  private final Map<String, ReadyArm> readyArms = new ConcurrentHashMap<>();
  private @Nullable MachineFacts facts;

  LocalMachine(Environment environment) {
    this.environment = environment;
    this.depth =
        Integer.parseInt(
            environment.variable(DEPTH).filter(text -> text.matches("\\d{1,4}")).orElse("0"));
  }

  synchronized MachineFacts facts() throws IOException, InterruptedException {
    if (facts == null) {
      facts =
          MachineFacts.parse(
              Program.of(environment, "bash", "-c", MachineFacts.PROBE).capture().text());
    }
    return facts;
  }

  Map<String, ReadyArm> readyArms() {
    return readyArms;
  }

  Path workDirectory() {
    return environment.cacheDirectory().resolve(depth == 0 ? "work" : "work-" + depth);
  }

  Path warmDirectory() {
    return environment.cacheDirectory().resolve("warm");
  }

  /** The variables that mark an attempt's processes. */
  Map<String, String> marks(String key, boolean holdsTurn) {
    String mark = Scripts.mark(environment.variable(Scripts.MARK).orElse(""), key);
    return holdsTurn
        ? Map.of(Scripts.MARK, mark, DEPTH, String.valueOf(depth + 1))
        : Map.of(Scripts.MARK, mark);
  }

  void housekeep(String script, Map<String, String> variables)
      throws IOException, InterruptedException {
    Program.of(environment, Program.bash(script))
        .in(Path.of("/"))
        .with(variables)
        .capture()
        .orFail("cannot look after " + environment.cacheDirectory());
  }

  MachineLock awaitTurn(Waiting waiting) throws IOException, InterruptedException {
    return MachineLock.take(lock(), "this machine", waiting);
  }

  /** Removes what the turn's last holder left, if it was killed. */
  void clearAbandoned(MachineLock machineLock) throws IOException, InterruptedException {
    Optional<String> key = machineLock.abandonedBy();
    if (key.isPresent()) {
      housekeep(Scripts.killAttempt(key.get()), Map.of());
      Disk.remove(workDirectory());
      machineLock.sign("");
    }
  }

  /**
   * Removes what a killed holder left, without waiting for the turn. A process that has the turn
   * now has done that already.
   */
  void clearAbandoned() throws IOException, InterruptedException {
    if (Files.exists(lock())) {
      try (MachineLock machineLock = MachineLock.tryTake(lock())) {
        if (machineLock != null) {
          clearAbandoned(machineLock);
        }
      }
    }
  }

  private Path lock() {
    return environment.cacheDirectory().resolve("turns").resolve("local-" + depth);
  }
}
