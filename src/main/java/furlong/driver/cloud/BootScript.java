package furlong.driver.cloud;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import furlong.support.process.Environment;
import furlong.support.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What cloud-init is told to do on a new machine. */
final class BootScript {
  private BootScript() {}

  /** An OpenSSH key pair. */
  record KeyPair(String secret, String open) {
    static KeyPair generate(Environment environment, Path file)
        throws IOException, InterruptedException {
      Program.of(
              environment,
              "ssh-keygen",
              "-q",
              "-t",
              "ed25519",
              "-N",
              "",
              "-C",
              "furlong",
              "-f",
              file.toString())
          .capture()
          .orFail("cannot make an SSH key");
      return new KeyPair(Files.readString(file), Files.readString(Path.of(file + ".pub")).strip());
    }
  }

  /**
   * The cloud-config, as JSON, which is YAML too.
   *
   * @param powerOff when the machine turns itself off; absent where that would not end its bill
   */
  static String write(String loginKey, KeyPair hostKey, @Nullable Instant powerOff) {
    ObjectNode config = Json.MAPPER.createObjectNode();
    config.put("ssh_pwauth", false).put("disable_root", true).put("ssh_deletekeys", true);
    config
        .putObject("ssh_keys")
        .put("ed25519_private", hostKey.secret())
        .put("ed25519_public", hostKey.open());
    config
        .putArray("users")
        .addObject()
        .put("name", Lease.USER)
        .put("shell", "/bin/bash")
        .put("lock_passwd", true)
        .put("sudo", "ALL=(ALL) NOPASSWD:ALL")
        .putArray("ssh_authorized_keys")
        .add(loginKey);
    if (powerOff != null) {
      // bootcmd runs early and at every boot, so neither a failed setup nor a reboot lifts the
      // limit.
      config
          .putArray("bootcmd")
          .add(
              "left=$(("
                  + powerOff.getEpochSecond()
                  + " - $(date +%s))); systemd-run --no-block --unit=furlong-ttl"
                  + " sh -c \"sleep $((left > 0 ? left : 0)); systemctl poweroff --force\"");
    }
    config
        .putArray("runcmd")
        .add("command -v rsync || { apt-get update && apt-get install -y rsync; }");
    return "#cloud-config\n" + config.toPrettyString() + "\n";
  }
}
