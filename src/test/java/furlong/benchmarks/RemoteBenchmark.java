package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.benchmarks.Stopwatch.Exits;
import furlong.machines.cloud.CloudStandIn;
import furlong.machines.cloud.KillDrill;
import furlong.machines.shell.Sshd;
import furlong.machines.shell.Watch;
import furlong.support.process.Disk;
import furlong.support.process.Words;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What SSH costs around an attempt, what a kill leaves at a provider, and what start-up loads. */
public final class RemoteBenchmark {
  private static final int FILES = Integer.getInteger("files", 20_000);
  private static final int ROUNDS = Integer.getInteger("rounds", 21);

  private RemoteBenchmark() {}

  public static void main(String[] args) throws Exception {
    Scorecard card = new Scorecard();
    Path home = Files.createTempDirectory("remote");
    try {
      sync(card, new Cli(home.resolve("sync")));
      startUp(card, new Cli(home.resolve("start")));
      if (!Boolean.getBoolean("noKills")) {
        kills(card, home);
      }
    } finally {
      Disk.remove(home);
    }
    card.finish();
  }

  private static void sync(Scorecard card, Cli user) throws Exception {
    for (int i = 0; i < FILES; i++) {
      user.write(
          "p" + i / 1000 + "/d" + i / 50 + "/f" + i + ".txt", ("line " + i + "\n").repeat(100));
    }
    user.git("init");
    user.git("add", ".");
    user.git("commit", "--quiet", "--message", "files");
    try (Sshd box = Sshd.box(user, "")) {
      // A batch measures one tree, so a change is one that the command makes, and that is undone.
      String edit = "echo more >>p0/d0/f0.txt";
      compare(card, user, box, "nothing changed", "true", 1.0 / 3);
      compare(card, user, box, "one file changed", edit, 2.0 / 3);
    }
  }

  private static void compare(
      Scorecard card, Cli user, Sshd box, String when, String command, double target)
      throws Exception {
    String plainly =
        "rsync -a --exclude=/.git ./ box:"
            + box.home()
            + "/plain && ssh box "
            + Words.quote("cd " + box.home() + "/plain && " + command);
    Stopwatch.once(Exits.ZERO, user, "sh", "-c", plainly);
    double plain = Stopwatch.median(ROUNDS, Exits.ZERO, user, "sh", "-c", plainly).seconds();
    Disk.remove(user.home().resolve("state"));
    Stopwatch.once(
        Exits.ZERO,
        user,
        Stopwatch.FURLONG,
        "bench",
        "run",
        "--provider",
        "box",
        "--warm",
        "--repeats",
        String.valueOf(ROUNDS),
        "--",
        "sh",
        "-c",
        command);
    List<JsonNode> records = Watch.records(user);
    String there =
        user.run("run", "--provider", "box", "--", "git", "describe", "--always", "--dirty")
            .succeeds()
            .out();
    if (!there.strip().equals(user.git("describe", "--always", "--dirty"))) {
      throw new IllegalStateException("git answers otherwise on the host: " + there);
    }
    for (JsonNode record : records) {
      if (record.at("/timing/exitCode").asInt() != 0
          || record.at("/timing/syncSkipped").asBoolean() != command.equals("true")) {
        throw new IllegalStateException("not the attempt that was meant: " + record);
      }
    }
    // From one attempt's end to the next's, so that the journal and the ledger count too.
    double ours =
        Stopwatch.median(
            IntStream.range(1, records.size())
                .mapToDouble(
                    i ->
                        Duration.between(end(records.get(i - 1)), end(records.get(i))).toNanos()
                            / 1e9)
                .toArray());
    card.atMost("a warm attempt over rsync -a and ssh, " + when, ours / plain, target);
    System.out.println(
        "the last attempt, " + when + ": " + records.get(records.size() - 1).path("timing"));
    card.note(
        "%.0f ms and %.0f ms; medians of %d rounds on %d files, over loopback",
        ours * 1000, plain * 1000, ROUNDS, FILES);
  }

  private static Instant end(JsonNode record) {
    return Instant.parse(record.path("recordedAt").asText());
  }

  private static void startUp(Scorecard card, Cli user) throws Exception {
    long cloud = 0;
    for (String command :
        List.of(
            "--help", "run -- true", "bench run -- true", "bench report", "validate", "clean")) {
      Path log = user.home().resolve("classes.txt");
      user.env("FURLONG_JAVA_OPTS", "-Xlog:class+load:file=" + log);
      user.exec((Stopwatch.FURLONG + " " + command).split(" ")).succeeds();
      List<String> loaded = Files.readAllLines(log);
      if (loaded.stream().noneMatch(line -> line.contains("furlong.cli.Main"))) {
        throw new IllegalStateException("no classes were logged for " + command);
      }
      cloud += loaded.stream().filter(line -> line.contains(" software.amazon.")).count();
    }
    card.atMost("AWS SDK classes loaded by six commands that use no cloud", cloud, 0);
  }

  private static void kills(Scorecard card, Path home) throws Exception {
    int drills = 0;
    int left = 0;
    int twice = 0;
    for (String provider : List.of("hetzner", "aws")) {
      List<String> steps = new ArrayList<>(List.of(KillDrill.COMMAND));
      try (CloudStandIn cloud = CloudStandIn.start(provider, new Cli(home.resolve(provider)))) {
        steps.addAll(cloud.life());
      }
      for (String step : steps) {
        for (boolean served :
            step.equals(KillDrill.COMMAND) ? List.of(true) : List.of(true, false)) {
          for (String recovery : List.of("resume", "clean")) {
            KillDrill.Aftermath after =
                KillDrill.run(home.resolve("kill" + drills++), provider, step, served, recovery);
            System.out.println(
                provider + ", killed at " + step + ", then " + recovery + ": left " + after.left());
            after.recovery().succeeds();
            left += after.left().size();
            twice += after.madeTwice();
          }
        }
      }
    }
    card.atMost("machines, keys and firewalls left after a kill", left, 0);
    card.atMost("machines made twice", twice, 0);
    card.note("%d kills, against moto and the Hetzner stand-in", drills);
  }
}
