package furlong.machines.cloud;

import com.fasterxml.jackson.databind.node.ArrayNode;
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
  /**
   * The system's own updaters. On a fresh image they all fall due at once, and take the CPU and
   * apt's lock.
   */
  private static final String UPDATERS =
      "apt-daily.timer apt-daily.service apt-daily-upgrade.timer apt-daily-upgrade.service"
          + " unattended-upgrades.service update-notifier-download.timer man-db.timer";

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
    ArrayNode atEveryBoot = config.putArray("bootcmd");
    if (powerOff != null) {
      // bootcmd runs early and at every boot, so neither a failed setup nor a reboot lifts the
      // limit.
      atEveryBoot.add(
          "left=$(("
              + powerOff.getEpochSecond()
              + " - $(date +%s))); systemd-run --no-block --unit=furlong-ttl"
              + " sh -c \"sleep $((left > 0 ? left : 0)); systemctl poweroff --force\"");
    }
    // This early in the boot, no timer has fired. Waiting for systemd here could hold up the
    // boot, hence --no-block.
    atEveryBoot.add("systemctl mask --now --no-block " + UPDATERS);
    config
        .putArray("runcmd")
        .add(
            "{ command -v rsync && command -v git; } || { apt-get update && apt-get install -y rsync git; }");
    return "#cloud-config\n" + config.toPrettyString() + "\n";
  }
}
