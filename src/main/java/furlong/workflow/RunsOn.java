package furlong.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.OperatingSystem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one leg's {@code runs-on} comes to today.
 *
 * @param json as the expression gives it; absent if only the run will tell
 */
public record RunsOn(@Nullable JsonNode json) {
  /**
   * The labels of GitHub's and of runner vendors' throwaway machines. Any other may be someone's
   * own.
   */
  private static final Pattern HOSTED =
      Pattern.compile(
          "(?i)(ubuntu|windows|macos|xcode)-(latest|slim|\\d[\\d.]*)(-(arm|arm64|intel|x?large|xl|vs\\d+|\\d+-?cores?)){0,4}"
              + "|(blacksmith|buildjet|depot|namespace-profile|nscloud|ubicloud|warp)(-[\\w.-]+)?");

  private static final Pattern ARM = Pattern.compile("(?i)(?<![a-z])(arm|arm64|aarch64)(?![a-z])");

  /** GitHub's runner of one CPU, which is a container with few tools. */
  public static final String SLIM = "ubuntu-slim";

  public static boolean isHosted(String label) {
    return HOSTED.matcher(label).matches();
  }

  public List<String> labels() {
    if (json == null) {
      return List.of();
    }
    JsonNode labels = json.isObject() ? json.path("labels") : json;
    return (labels.isArray() ? labels.valueStream() : Stream.of(labels))
        .map(JsonNode::asText)
        .filter(label -> !label.isEmpty())
        .toList();
  }

  public boolean isHosted() {
    return json != null
        && !json.has("group")
        && !labels().isEmpty()
        && labels().stream().allMatch(RunsOn::isHosted);
  }

  /** Where its labels tell. */
  public Optional<OperatingSystem> system() {
    return OperatingSystem.of(labels());
  }

  public static String display(List<RunsOn> runners) {
    List<String> names = runners.stream().map(RunsOn::display).distinct().toList();
    return String.join(names.size() > 2 ? ", " : " and ", names);
  }

  public String display() {
    String group =
        json == null || !json.has("group") ? "" : "group " + json.path("group").asText() + " ";
    return json == null
        ? "a runner chosen at run time"
        : (group + String.join(",", labels())).strip();
  }

  /** Whether its labels name the Arm architecture. */
  public boolean isArm() {
    return namesArm(display());
  }

  public static boolean namesArm(String text) {
    return ARM.matcher(text).find();
  }

  public boolean isSlim() {
    return isAmong(List.of(SLIM));
  }

  /** Whether it is known, and all its labels are among these. */
  public boolean isAmong(List<String> others) {
    List<String> labels = labels();
    return !labels.isEmpty()
        && labels.stream().allMatch(label -> others.stream().anyMatch(label::equalsIgnoreCase));
  }
}
