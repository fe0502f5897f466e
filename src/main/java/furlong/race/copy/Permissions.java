package furlong.race.copy;

import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code permissions} of a workflow or a job. */
final class Permissions {
  private static final String READ_ALL = "read-all";

  private Permissions() {}

  /** Whether they are, or may be, more than reading. */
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
    // An identity token is a credential, and cannot be merely read.
    levels.replaceAll(
        (scope, level) ->
            isReadOnly(level) ? level : Yaml.of(scope.equals("id-token") ? "none" : "read"));
    return new Yaml.Mapping(levels, permissions.line());
  }

  /**
   * For a workflow that states none, and so has the repository's default, which may be to write.
   */
  static Yaml unstated() {
    return Yaml.of(READ_ALL);
  }

  private static boolean isReadOnly(Yaml level) {
    return level.text().equals("read") || level.text().equals("none");
  }
}
