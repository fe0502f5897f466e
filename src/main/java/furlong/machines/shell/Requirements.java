package furlong.machines.shell;

import furlong.machines.cloud.Clouds;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What this computer needs for an arm. Looking changes nothing and uses no network. */
public final class Requirements {
  private static final String OPENSSH = "install OpenSSH's client";

  private Requirements() {}

  /** Everything that is missing, each with its remedy. */
  public static List<String> missing(Environment environment, Arm arm)
      throws IOException, InterruptedException {
    List<String> missing = new ArrayList<>(missingPrograms(environment, arm));
    Machine machine = arm.machine();
    machine
        .lease()
        .flatMap(cloud -> Clouds.missingCredentials(environment, cloud))
        .ifPresent(missing::add);
    if (!machine.isRemote() && missing.isEmpty()) {
      new LocalMachine(environment).facts().refusal(machine.cpus()).ifPresent(missing::add);
    }
    return missing;
  }

  static List<String> missingPrograms(Environment environment, Arm arm) {
    Map<String, String> programs = new TreeMap<>(Map.of("bash", "install bash"));
    if (arm.machine().isRemote()) {
      programs.putAll(Map.of("ssh", OPENSSH, "rsync", "install rsync"));
    }
    if (arm.machine().lease().isPresent()) {
      programs.put("ssh-keygen", OPENSSH);
    }
    return programs.entrySet().stream()
        .filter(program -> environment.find(program.getKey()).isEmpty())
        .map(program -> program.getKey() + " is not on PATH; " + program.getValue())
        .toList();
  }
}
