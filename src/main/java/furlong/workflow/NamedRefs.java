package furlong.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The branches and tags that workflows name, in their filters or in their expressions. */
public final class NamedRefs {
  /** A merge queue pushes each entry to a branch whose name begins so. */
  public static final String MERGE_QUEUE = "gh-readonly-queue/";

  private static final Pattern BRANCH =
      Pattern.compile(
          "startsWith\\(\\s*github\\.ref(?:_name)?\\s*,\\s*'(?:refs/heads/)?(?!refs/)(?<start>[\\w./-]+)'|(?:refs/heads/|ref_name\\s*[=!]=\\s*')(?<name>\\w[\\w./-]*)(?=['\"])");

  private NamedRefs() {}

  /** Names and patterns, without those that stand for every branch. */
  public static List<String> branches(List<WorkflowFile> files) {
    List<String> named = new ArrayList<>();
    for (WorkflowFile file : files) {
      file.events().values().forEach(filters -> named.addAll(filters.get("branches").texts()));
      file.root()
          .get("jobs")
          .visit(
              "",
              (key, scalar) -> {
                for (Matcher found = BRANCH.matcher(scalar.text()); found.find(); ) {
                  named.add(
                      found.group("name") != null
                          ? found.group("name")
                          : found.group("start") + "**");
                }
              });
    }
    return specific(named.stream());
  }

  public static List<String> tags(List<WorkflowFile> files) {
    return specific(
        files.stream()
            .flatMap(file -> file.root().get("on").get("push").get("tags").texts().stream()));
  }

  /** A name that a pattern matches. */
  public static String example(String pattern) {
    return pattern
        .replaceAll("\\[(\\w)[^\\]]*\\]", "$1")
        .replaceAll("\\*+", "1")
        .replaceAll("[?+\\\\]", "");
  }

  private static List<String> specific(Stream<String> patterns) {
    return patterns
        .filter(pattern -> !pattern.startsWith("!") && !pattern.matches("[*/]+"))
        .distinct()
        .toList();
  }
}
