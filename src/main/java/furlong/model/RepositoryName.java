package furlong.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What tells a ledger's repositories apart at every commit, which their fingerprints do not.
 *
 * @param origin empty unless Furlong measured the record
 */
public record RepositoryName(String name, String origin) {
  public static final RepositoryName NONE = new RepositoryName("", "");

  public static RepositoryName of(Measurement record) {
    return new RepositoryName(
        record.subject().repository().name(),
        record.attempt() == null ? "" : record.attempt().origin());
  }

  /**
   * The label for each repository. A repository goes by its name, unless two are seen to share that
   * name.
   */
  public static Map<RepositoryName, String> labels(Set<RepositoryName> all) {
    Map<String, Integer> origins = new HashMap<>();
    all.forEach(each -> origins.merge(each.name, each.origin.isEmpty() ? 0 : 1, Integer::sum));
    Map<RepositoryName, String> labels = new HashMap<>();
    for (RepositoryName each : all) {
      String name = each.name.isEmpty() ? Measurement.UNKNOWN : each.name;
      labels.put(
          each,
          each.name.isEmpty() || origins.getOrDefault(each.name, 0) > 1
              ? marked(name, each.origin)
              : name);
    }
    return labels;
  }

  /** A name with the first digits of the fingerprint that tells it from its namesakes. */
  public static String marked(String name, String fingerprint) {
    String digits = fingerprint.substring(fingerprint.indexOf(':') + 1);
    return digits.isEmpty()
        ? name
        : name + " [" + digits.substring(0, Math.min(8, digits.length())) + "]";
  }
}
