package furlong.batch.plan;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which figures are read from a command's output.
 *
 * @param regex the user's pattern; absent for the lines that Go's and Rust's benchmarks print
 */
public record FigureSearch(@Nullable String regex, boolean moreIsBetter) {
  /** The group that gives a figure its name. */
  public static final String NAME = "name";

  /** The user's pattern, in which a group may also be named as Python and Go name one. */
  public Optional<Pattern> pattern() {
    return Optional.ofNullable(regex).map(typed -> Pattern.compile(typed.replace("(?P<", "(?<")));
  }

  public boolean hasNames() {
    return regex != null && regex.matches("(?s).*\\(\\?P?<" + NAME + ">.*");
  }
}
