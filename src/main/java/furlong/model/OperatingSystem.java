package furlong.model;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a runner's labels say that it runs. */
public enum OperatingSystem {
  WINDOWS("Windows", "windows|win"),
  MACOS("macOS", "macos|osx|mac|darwin|xcode"),
  LINUX("Linux", "linux|ubuntu|debian|ubicloud");

  private final String display;
  private final Pattern word;

  OperatingSystem(String display, String words) {
    this.display = display;
    this.word = Pattern.compile("(?i)(?<![a-z])(" + words + ")(?![a-z])");
  }

  /**
   * The system that the labels name; empty if they name none, as a self-hosted runner's own labels
   * may not.
   */
  public static Optional<OperatingSystem> of(List<String> labels) {
    return Stream.of(values()).filter(system -> system.isNamedIn(labels)).findFirst();
  }

  public boolean isNamedIn(List<String> texts) {
    return texts.stream().anyMatch(text -> word.matcher(text).find());
  }

  public String display() {
    return display;
  }
}
