package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.cloud.CloudStandIn;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An upstream's code runs as root only on a leased machine. This one only says who runs it. */
@Timeout(240)
class UpstreamAsRootIT {
  private Cli user;
  private Path ran;

  @BeforeEach
  void start(@TempDir Path home) {
    user = new Cli(home);
    assertThat(user.exec("id", "-u").out())
        .as("the integration tests run as root")
        .isEqualTo("0\n");
    ran = home.resolve("ran");
    user.write("up/who", "id -u\n");
    user.git("-C", "up", "init");
    user.git("-C", "up", "add", ".");
    user.git("-C", "up", "commit", "-m", "who");
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'up'\nupstream = 'up'\ncommit = '%s'\ntest = 'sh who >%s'\n"
            .formatted(user.git("-C", "up", "rev-parse", "HEAD"), ran));
  }

  @Test
  void rootIsRefusedHere() {
    run("local").refuses("fixture \"up\"", "as root", "run Furlong as another user");
    user.write(
        "scenarios.toml",
        "[[scenario]]\nfixture = 'up'\nname = 'leaf'\nclass = 'adversarial'\nexpect = 'pass'\nexplanation = 'Harmless.'\nedits = [{ create = 'new', text = '' }]\n");
    Cli.Result proof = user.run("corpus", "--fixture", "up");
    assertThat(proof.out() + proof.err()).contains("as root");
    assertThat(ran).doesNotExist();
  }

  @Test
  void rootIsRefusedOnAHostAndAnotherLoginIsNot() throws Exception {
    try (Sshd box = Sshd.box(user, "");
        ThrowawayAccount account = new ThrowawayAccount(user)) {
      run("box").refuses("as root", "host = \"bench@box\"");
      assertThat(ran).doesNotExist();
      account.logsIn();
      account.owns(box.home());
      run("box").succeeds();
      assertThat(Files.readString(ran)).isEqualTo(user.exec("id", "-u", account.name()).out());
    }
  }

  @Test
  void aLeasedMachineIsNotAsked() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      run("hetzner").succeeds();
      assertThat(cloud.made()).hasSize(1);
    }
  }

  private Cli.Result run(String arm) {
    return user.run("run", "--arms", arm, "--scenario", "baseline");
  }
}
