package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.machines.shell.Sshd;
import furlong.support.process.Words;
import furlong.testing.Cli;
import furlong.testing.Records;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals, suspension, closed pipes and terminals, with Furlong as a process of its own. */
class InterruptionsIT {
  private static final String BATCH = "bench run --store s.jsonl";
  private static final String SINGLE = "run --timing-record s.jsonl";

  private Cli user;

  @BeforeEach
  void makeUser(@TempDir Path home) {
    user = new Cli(home);
    user.env("MARKS", home.toString());
  }

  /** The command has its trap the first time, and passes at once after that. */
  private String command(String trap) {
    user.write(
        "work.sh",
        """
        cd %s
        mkdir held || exit 0
        %s
        echo $$ >pid
        for i in $(seq 6000); do sleep 0.02; done
        """
            .formatted(user.home(), trap));
    return " -- bash work.sh";
  }

  private String furlong(String arguments) {
    return "env --default-signal " + Words.join(user.process().command()) + " " + arguments;
  }

  /** Starts Furlong as a terminal's job {@code $!}, and acts once the command is at work. */
  private Cli.Result during(String arguments, String action) {
    return user.exec(
        "bash",
        "-c",
        "set -m; "
            + furlong(arguments)
            + " & set +m; until [ -s $MARKS/pid ]; do sleep 0.02; done; pid=$(cat $MARKS/pid); "
            + action
            + "; wait $!");
  }

  private List<JsonNode> records() throws IOException {
    return Files.exists(user.path("s.jsonl")) ? Records.read(user.path("s.jsonl")) : List.of();
  }

  @ParameterizedTest
  @CsvSource({
    "INT, '', kill -INT $pid",
    "TERM, trap \"exit 3\" TERM, sleep 0.2; kill -TERM $pid",
    "TERM, trap \"exit 0\" TERM, kill -TERM -- -$(($(ps -o pgid= $pid))); sleep 0.2"
  })
  void aSignalThatReachesTheCommandFirstGivesNoResult(String signal, String trap, String first)
      throws IOException {
    Cli.Result stopped =
        during(BATCH + command(trap), first + "; sleep 0.03; kill -" + signal + " $!");

    assertThat(stopped.err()).contains("furlong resume");
    assertThat(records()).isEmpty();
    assertThat(user.run("resume").succeeds().err()).contains("success");
    assertThat(records()).hasSize(1);
  }

  @Test
  void aSingleCommandThatTakesCtrlCForSuccessIsNotRecorded() throws IOException {
    during(SINGLE + command("trap 'exit 0' INT"), "kill -INT -- -$!").exits(130);
    assertThat(records()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {BATCH, SINGLE, "ab --warmup 0 --runs 1 --store s.jsonl"})
  void norIsOneThatHeardItAMomentBeforeFurlong(String arguments) throws IOException {
    during(
            arguments + command("trap 'exit 0' INT; sleep 0.1"),
            "kill -INT $pid; while [ -d /proc/$pid ]; do :; done; sleep 0.02; kill -INT $!")
        .exits(130);

    assertThat(records()).isEmpty();
  }

  @Test
  void ctrlCShowsWhatAbHasFoundSoFarButPassesNoGate() {
    String second =
        "'echo 20; echo >>runs; [ $(wc -l <runs) -lt 6 ] || { echo $$ >$MARKS/pid; sleep 60; }'";

    Cli.Result stopped =
        during(
                "ab -r 50 --fail-if slower --figure '([0-9]+)' -n a -n b 'echo 40' " + second,
                "kill -INT -- -$!")
            .exits(130);

    assertThat(stopped.out())
        .contains("b is better than a", "From 4 rounds", "stopped before all its rounds")
        .doesNotContain("gate");
  }

  @ParameterizedTest
  @CsvSource({BATCH + ", INT, -", BATCH + ", TERM, ''", SINGLE + ", INT, -", SINGLE + ", TERM, ''"})
  void aCommandHearsTheSignalOnceAndMayTidyUp(String arguments, String signal, String group) {
    String trap = "trap 'echo heard >>tidy; sleep 0.7; echo done >>tidy; exit' " + signal;
    during(arguments + command(trap), "kill -" + signal + " -- " + group + "$!");
    assertThat(user.home().resolve("tidy")).hasContent("heard\ndone");
  }

  @Test
  void soMayAFixture() {
    command("trap 'sleep 0.7; touch tidy; exit' INT");
    Suites.write(user, "bash " + user.path("work.sh"), "a");
    during("run --scenario baseline --arms a", "kill -INT -- -$!").exits(130);
    assertThat(user.home().resolve("tidy")).exists();
  }

  @Test
  void soMayACommandOnAHost() throws Exception {
    user.git("init");
    try (Sshd box = Sshd.box(user, "")) {
      String command = command("exec 2>/dev/null; trap 'sleep 0.7; touch tidy; exit' INT");
      during(BATCH + " --provider box" + command, "kill -INT -- -$!").exits(130);
      Suites.await(() -> Files.exists(user.home().resolve("tidy")));
      assertThat(records()).as("records of " + box.home()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {BATCH, SINGLE})
  void aSecondCtrlCEndsItAtOnce(String arguments) throws IOException {
    String trap = "trap 'trap \"\" INT; touch tidying; sleep 4; touch tidy' INT";
    during(
            arguments + command(trap),
            "kill -INT -- -$!; until [ -e $MARKS/tidying ]; do sleep 0.02; done; sleep 0.6; kill -INT -- -$!")
        .exits(130);
    assertThat(user.home().resolve("tidy")).doesNotExist();
    long pid = Long.parseLong(Files.readString(user.home().resolve("pid")).strip());
    assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command())).isEmpty();
  }

  @Test
  void aSuspendedAttemptRunsAgain() throws IOException {
    Cli.Result result =
        during(
            BATCH + command("trap 'exit 0' USR1"),
            "kill -STOP -- -$!; sleep 2; kill -USR1 $pid; kill -CONT -- -$!");
    assertThat(result.succeeds().err()).contains("will run again: Furlong was suspended");
    assertThat(records())
        .singleElement()
        .satisfies(record -> assertThat(record.at("/timing/totalMs").asLong()).isLessThan(2000));
  }

  @Test
  void aSuspendedSingleCommandKeepsItsCodeAndIsNotRecorded() throws IOException {
    during(
            SINGLE + command("trap 'exit 0' USR1"),
            "kill -STOP -- -$!; sleep 2; kill -USR1 $pid; kill -CONT -- -$!")
        .succeeds();
    assertThat(records()).isEmpty();
  }

  @Test
  void aClosedPipeIsNoFailureOfTheCommand() throws IOException {
    user.exec("bash", "-c", furlong(BATCH + " --repeats 4 -- seq 100000") + " | head -1");
    assertThat(records()).hasSize(4).allMatch(record -> record.at("/timing/exitCode").asInt() == 0);
    user.exec("bash", "-c", furlong(SINGLE + " -- yes") + " | head -1");
    assertThat(records()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    BATCH + " -- bash tty.sh, false",
    "run --scenario baseline --arms a, false",
    SINGLE + " -- bash tty.sh, true"
  })
  void onlyASingleCommandHasTheTerminal(String arguments, boolean has) {
    user.write("tty.sh", "exec </dev/tty");
    Suites.write(user, "bash " + user.path("tty.sh"), "a");
    user.exec("script", "--quiet", "--return", "--command", furlong(arguments), "/dev/null")
        .exits(has ? 0 : 1);
  }
}
