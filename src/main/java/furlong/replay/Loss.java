package furlong.replay;

import java.util.List;
import java.util.Locale;

/**
 * Something that an edit gives up.
 *
 * @param count how many of the history's runs show it; 0 if only an event that it lacks does
 * @param evidence the addresses of the newest of those runs
 * @param causes a sentence for each job or check, which begins with its place
 * @param requiredChecks the lost checks that the repository requires before a merge
 */
public record Loss(
    Kind kind, int count, List<String> evidence, List<String> causes, List<String> requiredChecks) {
  /** The worst come first. */
  public enum Kind {
    /** A job that publishes or deploys would not run, or could be cancelled. */
    PUBLISHING_STOPPED("a job that publishes could be stopped"),
    /** A job needs a tool, a file or an architecture that it would not have. */
    CANNOT_RUN("a job could not run"),
    /** A run is cancelled or held up by another workflow or event, or deadlocks. */
    WRONGLY_CANCELLED("runs would cancel or hold up each other"),
    /** A check no longer reports on a pull request or in a merge queue. */
    CHECK_GONE("a check would no longer report"),
    /** A run that failed would pass. */
    MISSED_FAILURE("a failure would be missed"),
    /** A job that passed would reach its time limit. */
    KILLED("a job that passed would reach its time limit"),
    /** A job no longer tests a commit, and no newer push replaced that commit. */
    UNTESTED("commits would go untested");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    /** Its name in JSON. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** What it means, as a clause. */
    public String words() {
      return words;
    }
  }

  /** Without its links and sentences, which have real names in them. */
  public Loss published() {
    return new Loss(kind, count, List.of(), List.of(), List.of());
  }
}
