package furlong.suite;

import static java.util.Objects.requireNonNullElse;

import furlong.process.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.tomlj.TomlTable;

/** Reads an arms.toml. The arms come without prices. */
final class ArmsFile {
  private static final List<String> KINDS = List.of("local", "ssh", "aws", "hetzner", "github");
  private static final Map<String, String> DEFAULT_TYPES =
      Map.of("aws", "m8a.large", "hetzner", "ccx13");
  private static final int DEFAULT_TTL_MINUTES = 120;

  private ArmsFile() {}

  /** The arms that exist without any file. */
  static List<Arm> builtIn() {
    List<Arm> arms =
        new ArrayList<>(List.of(new Arm(Arm.LOCAL, new ArmKind.Local(null), Map.of(), null)));
    new TreeMap<>(DEFAULT_TYPES)
        .forEach(
            (provider, type) -> {
              ArmKind kind =
                  new ArmKind.Cloud(
                      provider,
                      type,
                      null,
                      null,
                      null,
                      null,
                      Duration.ofMinutes(DEFAULT_TTL_MINUTES),
                      null,
                      List.of());
              arms.add(new Arm(provider, kind, Map.of(), null));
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
        arms.add(new Arm(name, kind(entry, kind, name), env(entry), null));
        entry.finish();
      }
    }
    file.finish();
    return arms;
  }

  private static ArmKind kind(Section entry, String kind, String name) {
    return switch (kind) {
      case "local" -> new ArmKind.Local(entry.integer("cpus", 1));
      case "ssh" -> ssh(entry);
      case "github" -> github(entry, name);
      default -> cloud(entry, kind);
    };
  }

  private static ArmKind ssh(Section entry) {
    String host = entry.string("host");
    if (host.startsWith("-")) {
      entry.problem("host", "a host cannot begin with \"-\"; options go in ssh_args");
    }
    return new ArmKind.Ssh(host, entry.strings("ssh_args"), entry.integer("cpus", 1));
  }

  private static ArmKind cloud(Section entry, String provider) {
    return new ArmKind.Cloud(
        provider,
        requireNonNullElse(entry.optionalString("type"), DEFAULT_TYPES.get(provider)),
        entry.optionalString("region"),
        entry.optionalString("image"),
        entry.integer("disk_gb", 1),
        entry.optionalString("network"),
        Duration.ofMinutes(
            requireNonNullElse(entry.integer("ttl_minutes", 1), DEFAULT_TTL_MINUTES)),
        entry.optionalString("setup"),
        entry.strings("ssh_args"));
  }

  private static ArmKind github(Section entry, String name) {
    Integer maxInFlight = entry.integer("max_in_flight", 1);
    Object runsOn = entry.value("runs_on");
    Section table = runsOn instanceof TomlTable ? entry.section("runs_on") : null;
    if (table != null) {
      ArmKind kind =
          new ArmKind.GitHub(labels(table, "labels"), table.string("group"), maxInFlight);
      table.finish();
      return kind;
    }
    List<String> labels = runsOn == null ? List.of(name) : labels(entry, "runs_on");
    if (labels.isEmpty() || labels.stream().anyMatch(String::isBlank)) {
      entry.problem(
          "runs_on", "\"runs_on\" needs a label, a list of labels, or { group = \"name\" }");
    }
    return new ArmKind.GitHub(labels, null, maxInFlight);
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
