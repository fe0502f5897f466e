package furlong.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.suite.Tree;
import furlong.testing.Cli;
import furlong.testing.Suites;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  private Cli user;

  @BeforeEach
  void makeSuite(@TempDir Path home) {
    user = new Cli(home);
    Suites.write(user, "true", "a");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'minute'", "a");
  }

  @Test
  void aPriceIsOldAfterNinetyDays() {
    user.pacer(new VirtualPacer(Instant.parse("2020-03-31T12:00:00Z")));
    assertThat(user.run("doctor", "--arms", "a").succeeds().out())
        .contains("ready      arm a")
        .doesNotContain("days old");
    user.pacer(new VirtualPacer(Instant.parse("2020-04-01T12:00:00Z")));
    assertThat(user.run("doctor", "--arms", "a").succeeds().out())
        .contains("91 days old", "https://example.com/prices");
  }

  @Test
  void whatIsMissingComesWithItsRemedyAndNothingChanges() throws IOException {
    user.write("fixtures.toml", "[[fixture]]\nname = 'app'\ntest = 'true'\ntoolchain = 'go'\n");
    user.write("arms.toml", "[[arm]]\nname = 'hosted'\nkind = 'github'\n");
    user.env("PATH", user.path("fixtures").toString());
    Tree before = Tree.read(user.home());

    assertThat(user.run("doctor").succeeds().out())
        .contains(
            "NOT READY  fixture app",
            "install Go",
            "NOT READY  arm hetzner",
            "HCLOUD_TOKEN",
            "NOT READY  arm hosted",
            "GH_TOKEN",
            "no price",
            "git is not on PATH");
    user.run("doctor", "--fixture", "app").exits(1);

    assertThat(Tree.read(user.home()).files()).isEqualTo(before.files());
    assertThat(user.home().toFile().list()).containsExactly("work");
  }
}
