package furlong.workflow;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.support.input.Json;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The package scripts, Makefile rules and shell scripts of the repository that a script calls. */
public final class CalledScripts {
  private static final Pattern PACKAGE_SCRIPT =
      Pattern.compile("\\b(?:npm|pnpm|yarn|bun)(?: run)? ([\\w:.-]+)");
  private static final Pattern MAKE_RULE = Pattern.compile("\\bmake (\\w[\\w-]*)");
  private static final Pattern SHELL_SCRIPT =
      Pattern.compile("(?:^|\\s)(?:\\./)?(\\w[\\w./-]*\\.sh)\\b");
  private static final int MOST_LEVELS = 2;

  private CalledScripts() {}

  /** A script, and on further lines what it calls. */
  public static String after(String script, Workflows files) {
    return withCalled(script, files, 0);
  }

  /** A script of the repository's package.json; empty if it has none of that name. */
  public static String packageScript(String name, Workflows files) {
    try {
      return Json.MAPPER.readTree(files.read("package.json")).path("scripts").path(name).asText();
    } catch (JsonProcessingException e) {
      return "";
    }
  }

  private static String withCalled(String script, Workflows files, int level) {
    if (level == MOST_LEVELS) {
      return script;
    }
    return Stream.of(
            found(PACKAGE_SCRIPT, script).map(name -> packageScript(name, files)),
            found(MAKE_RULE, script)
                .flatMap(
                    rule ->
                        Pattern.compile("(?m)^" + rule + ":.*+((?:\\r?\\n\\t.*+)++)")
                            .matcher(files.read("Makefile"))
                            .results()
                            .map(recipe -> recipe.group(1))),
            found(SHELL_SCRIPT, script).map(files::read))
        .flatMap(each -> each)
        .map(called -> "\n" + withCalled(called.replaceAll("(?m)^\\s*#.*", ""), files, level + 1))
        .collect(joining("", script, ""));
  }

  private static Stream<String> found(Pattern pattern, String script) {
    return pattern.matcher(script).results().map(each -> each.group(1)).distinct();
  }
}
