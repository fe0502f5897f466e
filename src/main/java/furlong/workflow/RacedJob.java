package furlong.workflow;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A job of a raced workflow.
 *
 * @param id {@code caller/job} for a job of a called workflow
 * @param names what GitHub calls its legs, with {@link #ANY} for what only the run can tell
 * @param main whether it is the work that the race is for: the tests, or else the build
 * @param withheldSecrets those that it reads, and finds empty
 * @param legsUnknown whether the run itself makes its matrix
 */
public record RacedJob(
    String id,
    List<String> names,
    boolean main,
    List<String> withheldSecrets,
    boolean legsUnknown) {
  public static final String ANY = "${{}}";

  /** GitHub cuts a longer name short, and ends it with three dots. */
  private static final int LONGEST_NAME = 100;

  /** The job that a run lists under this name. Of several, it is the one that spells most of it. */
  public static Optional<RacedJob> named(List<RacedJob> jobs, String shown) {
    return jobs.stream()
        .flatMap(
            job ->
                job.names.stream()
                    .filter(name -> matches(name, shown))
                    .map(name -> Map.entry(job, name.replace(ANY, "").length())))
        .max(Comparator.comparing(Map.Entry::getValue))
        .map(Map.Entry::getKey);
  }

  /** Whether a run lists a job of this name, which may hold {@link #ANY}, as {@code shown}. */
  public static boolean matches(String name, String shown) {
    boolean cut = shown.length() >= LONGEST_NAME && shown.endsWith("...");
    var matcher =
        Pattern.compile(
                Stream.of(name.split(Pattern.quote(ANY), -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*")))
            .matcher(cut ? shown.substring(0, shown.length() - 3) : shown);
    return matcher.matches() || (cut && matcher.hitEnd());
  }
}
