package furlong.suite;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Turns off the caches from which build tools replay the results of tests and tasks. A measurement
 * runs the same files again and again, so with such a cache it would time a look-up and not the
 * work. Caches of downloaded dependencies are left alone.
 */
public final class ResultCaches {
  /** Variables that hold one setting, which replaces the user's. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "MOON_CACHE", "off",
          "MYPY_CACHE_DIR", "/dev/null",
          "NX_SKIP_NX_CACHE", "true",
          "PANTS_TEST_FORCE", "true",
          "RUSH_BUILD_CACHE_ENABLED", "0",
          "TURBO_FORCE", "true",
          "WIREIT_CACHE", "none");

  /** Variables that hold a list of options, to which these are added. */
  private static final Map<String, String> OPTIONS =
      Map.of(
          "GOFLAGS", "-count=1",
          "GRADLE_OPTS", "-Dorg.gradle.caching=false",
          "MAVEN_OPTS", "-Dmaven.build.cache.enabled=false");

  /** Gradle's flag outranks its variable, and Bazel and ESLint read no variable for this. */
  private static final List<Rewrite> COMMANDS =
      List.of(
          new Rewrite("-Dorg\\.gradle\\.caching=true\\b", "-Dorg.gradle.caching=false"),
          new Rewrite("(?<=\\s)--build-cache(?![\\w=-])", "--no-build-cache"),
          new Rewrite("(\\beslint\\b[^\\n;&|]{0,500}? )--cache(?![\\w=-])", "$1--no-cache"),
          new Rewrite(
              "\\bbazel(isk)?( +--\\S+){0,20} +(test|coverage)(?= )(?! --nocache_test_results)",
              "$0 --nocache_test_results"));

  private record Rewrite(String regex, String replacement) {}

  private ResultCaches() {}

  /**
   * The variables to set, by name.
   *
   * @param current the variables that a command would have otherwise, whose other options are kept
   */
  public static SortedMap<String, String> variables(Map<String, String> current) {
    SortedMap<String, String> variables = new TreeMap<>(SETTINGS);
    OPTIONS.forEach(
        (name, option) -> {
          String own = current.getOrDefault(name, "").strip();
          variables.put(name, own.endsWith(option) ? own : (own + " " + option).strip());
        });
    return Collections.unmodifiableSortedMap(variables);
  }

  /** A shell script, with the flags that turn off the caches which no variable reaches. */
  public static String offIn(String script) {
    String rewritten = script;
    for (Rewrite rewrite : COMMANDS) {
      rewritten = rewritten.replaceAll(rewrite.regex(), rewrite.replacement());
    }
    // A script that sets one of the variables replaces its value, so the option is put back.
    for (Map.Entry<String, String> option : OPTIONS.entrySet()) {
      String name = option.getKey();
      String unless = "(?!" + Pattern.quote(option.getValue()) + ")";
      rewritten =
          rewritten
              .replaceAll(
                  "(\\b" + name + "=[\"']|[\"']" + name + "=(?![\"']))" + unless,
                  "$1" + option.getValue() + " ")
              .replaceAll(
                  "(?<![\\w\"'])" + name + "=(?=[-$])" + unless,
                  "$0" + option.getValue() + "\\\\ ");
    }
    return rewritten;
  }
}
