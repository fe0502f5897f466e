package furlong.race.copy;

import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The {@code permissions} of a workflow or a job. */
final class Permissions {
  private static final String READ_ALL = "read-all";

  /** GitHub takes only {@code write} or {@code none} for these. */
  private static final Set<String> NEVER_READ = Set.of("id-token", "copilot-requests");

  private Permissions() {}

  /** Whether some permissions allow, or may allow, more than reading. */
  static boolean write(Yaml permissions) {
    return permissions instanceof Yaml.Mapping
        ? permissions.entries().values().stream().anyMatch(level -> !isReadOnly(level))
        : !permissions.text().equals(READ_ALL);
  }

  /**
   * A workflow or a job that can only read, and can save its caches. A concurrency group that real
   * runs share would let the race cancel them, or hold them up.
   */
  static Yaml.Mapping harmless(Yaml.Mapping owner) {
    Yaml.Mapping copy = CacheSaving.writable(owner.without("concurrency"));
    return owner.has("permissions")
        ? copy.with("permissions", readOnly(owner.get("permissions")))
        : copy;
  }

  private static Yaml readOnly(Yaml permissions) {
    if (!(permissions instanceof Yaml.Mapping)) {
      return Yaml.of(READ_ALL);
    }
    Map<String, Yaml> levels = new LinkedHashMap<>(permissions.entries());

    levels.replaceAll(
        (scope, level) ->
            isReadOnly(level) ? level : Yaml.of(NEVER_READ.contains(scope) ? "none" : "read"));
    return new Yaml.Mapping(levels, permissions.line());
  }

  /**
   * The permissions for a workflow that states none, since the repository's default may be to
   * write.
   */
  static Yaml unstated() {
    return Yaml.of(READ_ALL);
  }

  private static boolean isReadOnly(Yaml level) {
    return level.text().equals("read") || level.text().equals("none");
  }
}
