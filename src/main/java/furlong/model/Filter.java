package furlong.model;

import furlong.support.time.Since;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which records a command looks at.
 *
 * @param since as the user typed it; empty for all time
 * @param providers in lower case and in order; empty for all
 * @param commandFingerprint empty for all
 */
public record Filter(
    String since, @Nullable Instant sinceTime, List<String> providers, String commandFingerprint) {
  public static Filter of(
      String since, Instant now, List<String> providers, String commandFingerprint) {
    Instant sinceTime = since.isBlank() ? null : Since.parse("--since", since, now);
    return new Filter(since.strip(), sinceTime, names(providers), commandFingerprint.strip());
  }

  /** Names as they are typed, with commas between them, as one sorted list without repeats. */
  public static List<String> names(List<String> typed) {
    Set<String> names = new TreeSet<>();
    for (String list : typed) {
      for (String name : list.split(",", -1)) {
        names.add(Subject.providerKey(name));
      }
    }
    names.remove("");
    return List.copyOf(names);
  }

  public boolean accepts(Measurement record) {
    Instant time = record.endedAt();
    return (sinceTime == null || (time != null && !time.isBefore(sinceTime)))
        && (commandFingerprint.isEmpty()
            || commandFingerprint.equals(record.subject().command().fingerprint()))
        && (providers.isEmpty() || acceptsProvider(record));
  }

  /**
   * The provider of an imported job is its labels with commas between, so it is named by all of
   * them.
   */
  private boolean acceptsProvider(Measurement record) {
    String provider = Subject.providerKey(record.subject().provider());
    return providers.contains(provider)
        || (record.job() != null
            && provider.contains(",")
            && providers.containsAll(names(List.of(provider))));
  }
}
