package furlong.github.workflow;

import furlong.github.workflow.yaml.Yaml;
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

  /** The same, less all writing. */
  static Yaml readOnly(Yaml permissions) {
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
