package furlong.race.copy;

import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Script;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import furlong.workflow.Workflows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds tests that depend on the runner's architecture. Such a job passes on both arms, but one arm
 * does less, and would win for that alone. A common case is a Makefile with:
 *
 * <pre>
 * ifeq ($(GOHOSTARCH),amd64)
 *   test-flags := -race
 * endif
 * </pre>
 *
 * <p>This class reads a step's condition and script, and the Makefiles, scripts and Gradle settings
 * that those name.
 */
final class ArchitectureBranches {
  /** A condition on the architecture, with the lines up to the end of its block. */
  private static final Pattern BRANCH =
      Pattern.compile(
          "(?im)^[ \\t@]*(?:el|else )?if(?:n?eq)?\\b(?=.*(?:arch|uname -m))(?=.*(?:amd64|x86_64|x64|arm64|aarch64))(?s:.{0,1000}?)\\b(?:endif|fi)\\b");

  private static final Pattern TEST_OPTION =
      Pattern.compile("(?i)-race\\b|sanitize|\\btests?[-_]?(flags|args|opts|options)\\b");
  private static final Pattern MAKE =
      Pattern.compile("(?m)(?:^|[\\s;&|(])make\\b(?: -C ([\\w./-]+))?");

  /** A script that a command runs, or a file that a Makefile includes. */
  private static final Pattern FILE =
      Pattern.compile(
          "(?m)(?:^-?include +|(?:^|[;&|]|\\b(?:ba)?sh)[ \\t@]*(?=[\\w.-]+/|[\\w.-]+\\.sh\\b))([\\w./-]+)(?=\\s|$)");

  private static final Pattern ANDROID_SDK = Pattern.compile("ANDROID_(HOME|SDK_ROOT)");
  private static final int MOST_LEVELS = 2;

  private final Workflows files;
  private final Map<String, Optional<String>> byPath = new HashMap<>();

  ArchitectureBranches(Workflows files) {
    this.files = files;
  }

  /** The first place where a leg's tests depend on the architecture, in words. */
  Optional<String> in(Leg leg) {
    for (Step step : leg.steps().stream().flatMap(Step::leaves).toList()) {
      boolean conditional =
          step.kinds().contains(StepKind.TEST)
              && step.yaml().get("if").text().contains("runner.arch");
      String script = step.yaml().get("run").text();
      if (conditional || firstBranch(script).isPresent()) {
        return Optional.of("the step \"" + step.name().replace(JobName.ANY, "*") + "\"");
      }
      Optional<String> place = inFilesOf(script, 1);
      if (place.isPresent()) {
        return place;
      }
    }
    return Optional.empty();
  }

  private Optional<String> inFilesOf(String script, int level) {
    List<String> paths = new ArrayList<>();
    MAKE.matcher(script)
        .results()
        .forEach(
            make -> paths.add((make.group(1) == null ? "" : make.group(1) + "/") + "Makefile"));
    if (script.contains("gradle")) {
      paths.addAll(List.of("settings.gradle", "settings.gradle.kts"));
    }
    FILE.matcher(script).results().forEach(file -> paths.add(file.group(1)));
    for (String path : paths) {
      Optional<String> place = inFile(path.replaceFirst("^\\./", ""), level);
      if (place.isPresent()) {
        return place;
      }
    }
    return Optional.empty();
  }

  private Optional<String> inFile(String path, int level) {
    Optional<String> place = byPath.get(path);
    if (place == null) {
      String text = files.read(path);
      place =
          firstBranch(text).or(() -> firstAndroidModule(path, text)).map(line -> path + ":" + line);
      if (place.isEmpty() && level < MOST_LEVELS) {
        place = inFilesOf(text, level + 1);
      }
      byPath.put(path, place);
    }
    return place;
  }

  /** GitHub's Arm runners have no Android SDK, so a build that looks for one leaves modules out. */
  private static Optional<Long> firstAndroidModule(String path, String text) {
    return ANDROID_SDK
        .matcher(path.startsWith("settings.gradle") ? text : "")
        .results()
        .map(found -> text.substring(0, found.end()).lines().count())
        .findFirst();
  }

  /** The line of the first branch on the architecture that runs tests or sets their options. */
  private static Optional<Long> firstBranch(String text) {
    return BRANCH
        .matcher(text)
        .results()
        .filter(
            branch ->
                TEST_OPTION.matcher(branch.group()).find()
                    || Script.commands(branch.group()).stream()
                        .anyMatch(command -> command.kind() == StepKind.TEST))
        .map(branch -> text.substring(0, branch.start()).lines().count() + 1)
        .findFirst();
  }
}
