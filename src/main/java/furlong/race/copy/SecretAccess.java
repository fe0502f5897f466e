package furlong.race.copy;

import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The secrets that a workflow's jobs can read. Names are in upper case.
 *
 * @param present those that have a value, besides {@code GITHUB_TOKEN}
 * @param sources the repository's secrets behind a name, which a call may have changed
 */
record SecretAccess(Set<String> present, Function<String, Set<String>> sources) {
  private static final String OWN_TOKEN = "GITHUB_TOKEN";

  /** The access of the workflow that the race starts. */
  static SecretAccess passing(Set<String> names) {
    return new SecretAccess(names, Set::of);
  }

  /** A scope in which every secret that is not present is empty. */
  Scope scope() {
    Scope scope =
        Scope.EMPTY
            .with("secrets", Scope.NOTHING)
            .with("secrets." + OWN_TOKEN, PartialValue.UNKNOWN);
    for (String name : present) {
      scope = scope.with("secrets." + name, PartialValue.UNKNOWN);
    }
    return scope;
  }

  /** The repository's secrets that a part of the original reads by name. */
  Set<String> readBy(Yaml part) {
    return names(part)
        .flatMap(name -> sources.apply(name).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  boolean withholdsFrom(Yaml part) {
    return names(part).anyMatch(name -> !present.contains(name));
  }

  /** What a call passes on: nothing is inherited, and nothing empty is given. */
  Yaml.Mapping passedBy(Yaml original, Yaml settled) {
    Map<String, Yaml> passed = new LinkedHashMap<>(settled.entries());
    passed.values().removeIf(value -> value.text().isEmpty());
    if (original instanceof Yaml.Scalar) {
      new TreeSet<>(present)
          .forEach(name -> passed.put(name, Yaml.of("${{ secrets." + name + " }}")));
    }
    return new Yaml.Mapping(passed, 0);
  }

  /**
   * The access inside a called workflow, given the call's {@code secrets} as written and as passed.
   */
  SecretAccess inCall(Yaml original, Yaml passed) {
    return new SecretAccess(
        passed.entries().keySet().stream()
            .map(name -> name.toUpperCase(Locale.ROOT))
            .collect(Collectors.toSet()),
        original instanceof Yaml.Scalar
            ? sources
            : name ->
                original.entries().entrySet().stream()
                    .filter(given -> given.getKey().equalsIgnoreCase(name))
                    .flatMap(given -> readBy(given.getValue()).stream())
                    .collect(Collectors.toSet()));
  }

  private static Stream<String> names(Yaml part) {
    return WorkflowFile.pathsRead(part, "secrets").stream()
        .map(name -> name.toUpperCase(Locale.ROOT))
        .filter(name -> !name.equals(OWN_TOKEN) && !name.equals("*"));
  }
}
