package furlong.suite;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.Variant;
import furlong.support.process.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.tomlj.TomlTable;

/** Reads an arms.toml. The arms come without prices. */
final class ArmsFile {
  private static final List<String> KINDS = List.of("local", "ssh", "aws", "hetzner", "github");
  private static final Map<String, String> DEFAULT_TYPES =
      Map.of("aws", "m8a.large", "hetzner", "ccx13");
  private static final int DEFAULT_TTL_MINUTES = 120;

  private static final int MOST_TTL_MINUTES = 7 * 24 * 60;
  private static final List<String> ANYWHERE = List.of("0.0.0.0/0");
  private static final Pattern IPV4_RANGE = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}/\\d{1,2}");

  private ArmsFile() {}

  /** The arms that exist without any file. */
  static List<Arm> builtIn() {
    List<Arm> arms = new ArrayList<>(List.of(Arm.on(Arm.LOCAL, new Machine.Local(null))));
    new TreeMap<>(DEFAULT_TYPES)
        .forEach(
            (provider, type) -> {
              Machine kind =
                  new Machine.Cloud(
                      provider,
                      type,
                      null,
                      null,
                      null,
                      null,
                      Duration.ofMinutes(DEFAULT_TTL_MINUTES),
                      null,
                      List.of(),
                      ANYWHERE);
              arms.add(Arm.on(provider, kind));
            });
    return arms;
  }

  static List<Arm> read(Section file) {
    List<Arm> arms = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Section entry : file.sections("arm")) {
      String name = entry.name("name");
      if (!name.isBlank() && !names.add(name.toLowerCase(Locale.ROOT))) {
        entry.problem("name", "arm \"" + name + "\" is defined twice; rename one");
      }
      String kind = entry.require("kind") ? entry.choice("kind", KINDS, word -> word) : null;
      if (kind != null) {
        arms.add(new Arm(name, kind(entry, kind, name), Variant.withVariables(env(entry)), null));
        entry.finish();
      }
    }
    file.finish();
    return arms;
  }

  private static Machine kind(Section entry, String kind, String name) {
    return switch (kind) {
      case "local" -> new Machine.Local(entry.integer("cpus", 1));
      case "ssh" -> ssh(entry);
      case "github" -> github(entry, name);
      default -> cloud(entry, kind);
    };
  }

  private static Machine ssh(Section entry) {
    String host = entry.string("host");
    if (host.startsWith("-")) {
      entry.problem("host", "a host cannot begin with \"-\"; options go in ssh_args");
    }
    String directory = entry.optionalString("directory");
    if (directory != null && !directory.startsWith("/")) {
      entry.problem(
          "directory", "\"directory\" must be an absolute path on the host, such as /mnt/fast");
    }
    return new Machine.Ssh(host, entry.strings("ssh_args"), entry.integer("cpus", 1), directory);
  }

  private static Machine cloud(Section entry, String provider) {
    Integer diskGb = entry.integer("disk_gb", 1);
    if (diskGb != null && provider.equals("hetzner")) {
      entry.problem(
          "disk_gb",
          "a Hetzner server's disk comes with its type; remove disk_gb, or choose a larger type");
    }
    int ttl = requireNonNullElse(entry.integer("ttl_minutes", 1), DEFAULT_TTL_MINUTES);
    if (ttl > MOST_TTL_MINUTES) {
      entry.problem(
          "ttl_minutes",
          "a machine lives for at most a week; use " + MOST_TTL_MINUTES + " or less");
    }
    List<String> sshFrom = entry.strings("ssh_from");
    if (!sshFrom.stream().allMatch(IPV4_RANGE.asMatchPredicate())) {
      entry.problem("ssh_from", "\"ssh_from\" lists IPv4 ranges, such as [\"203.0.113.7/32\"]");
    }
    return new Machine.Cloud(
        provider,
        requireNonNullElse(entry.optionalString("type"), DEFAULT_TYPES.get(provider)),
        entry.optionalString("region"),
        entry.optionalString("image"),
        diskGb,
        entry.optionalString("network"),
        Duration.ofMinutes(ttl),
        entry.optionalString("setup"),
        entry.strings("ssh_args"),
        sshFrom.isEmpty() ? ANYWHERE : sshFrom);
  }

  private static Machine github(Section entry, String name) {
    Integer maxInFlight = entry.integer("max_in_flight", 1);
    Object runsOn = entry.value("runs_on");
    Section table = runsOn instanceof TomlTable ? entry.section("runs_on") : null;
    if (table != null) {
      Machine kind =
          new Machine.GitHub(labels(table, "labels"), table.string("group"), maxInFlight);
      table.finish();
      return kind;
    }
    List<String> labels = runsOn == null ? List.of(name) : labels(entry, "runs_on");
    if (labels.isEmpty() || labels.stream().anyMatch(String::isBlank)) {
      entry.problem(
          "runs_on", "\"runs_on\" needs a label, a list of labels, or { group = \"name\" }");
    }
    return new Machine.GitHub(labels, null, maxInFlight);
  }

  private static List<String> labels(Section entry, String key) {
    return entry.value(key) instanceof String label ? List.of(label) : entry.strings(key);
  }

  private static Map<String, String> env(Section entry) {
    Section table = entry.section("env");
    Map<String, String> variables = new HashMap<>();
    if (table != null) {
      for (String name : table.keys()) {
        if (!FixturesFile.VARIABLE.matcher(name).matches()) {
          table.problem(
              name, "\"" + name + "\" is not a variable's name; use letters, digits and _");
        } else if (Secrets.isCredential(name)) {
          table.problem(
              name,
              name
                  + " is a credential, and an arm's env is written to journals and workflows; remove it");
        }
        variables.put(name, requireNonNullElse(table.optionalString(name), ""));
      }
    }
    return variables;
  }
}
