package furlong.analysis.summary;

import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.RepositoryName;
import furlong.model.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a ledger's records one by one, and keeps only their times. */
public final class Summarizer implements Consumer<Measurement> {
  /** Below this many records, starting threads costs more than sorting does. */
  private static final int MANY = 50_000;

  private final Filter filter;
  private final boolean byRepository;
  private final Map<Key, GroupTally> tallies = new LinkedHashMap<>();
  private long seen;
  private long matched;

  /** What crabbox groups by. */
  private record Group(
      String source,
      String provider,
      ProviderClass sort,
      String machineType,
      String command,
      @Nullable Boolean cold) {
    List<String> order() {
      return List.of(
          source,
          provider,
          sort.family(),
          sort.category(),
          sort.kind(),
          machineType,
          command,
          Objects.toString(cold, "unknown"));
    }
  }

  private record Key(Group group, RepositoryName repository) {}

  /** It groups as crabbox does, without regard to repositories. */
  public Summarizer(Filter filter) {
    this(filter, false);
  }

  private Summarizer(Filter filter, boolean byRepository) {
    this.filter = filter;
    this.byRepository = byRepository;
  }

  /**
   * It splits a group that holds several repositories, so that a fast one cannot hide a slow one.
   */
  public static Summarizer byRepository(Filter filter) {
    return new Summarizer(filter, true);
  }

  @Override
  public void accept(Measurement record) {
    seen++;
    if (filter.accepts(record)) {
      matched++;
      Subject subject = record.subject();
      Group group =
          new Group(
              subject.source(),
              Subject.providerKey(subject.provider()),
              subject.providerClass(),
              subject.machineType(),
              subject.command().fingerprint(),
              subject.coldRun());
      tallies
          .computeIfAbsent(
              new Key(group, byRepository ? RepositoryName.of(record) : RepositoryName.NONE),
              key -> new GroupTally(subject))
          .add(record);
    }
  }

  /** The summary of all that was taken. Nothing more may be added. */
  public LedgerSummary finish() {
    Map<List<String>, Map<RepositoryName, GroupTally>> groups =
        new TreeMap<>(Summarizer::compareKeys);
    tallies.forEach(
        (key, tally) ->
            groups
                .computeIfAbsent(key.group().order(), unseen -> new LinkedHashMap<>(2))
                .put(key.repository(), tally));
    tallies.clear();
    Stream<Map<RepositoryName, GroupTally>> each = List.copyOf(groups.values()).stream();
    return new LedgerSummary(
        filter,
        seen,
        matched,
        (matched < MANY ? each : each.parallel()).flatMap(Summarizer::summaries).toList());
  }

  private static Stream<GroupSummary> summaries(Map<RepositoryName, GroupTally> parts) {
    Map<RepositoryName, String> labels = RepositoryName.labels(parts.keySet());
    boolean several =
        labels.entrySet().stream()
                .filter(label -> !label.getKey().name().isEmpty())
                .map(Map.Entry::getValue)
                .distinct()
                .count()
            > 1;
    Map<String, GroupTally> joined = new TreeMap<>();
    parts.forEach(
        (repository, tally) ->
            joined.merge(several ? labels.get(repository) : "", tally, GroupTally::merge));
    return joined.entrySet().stream().map(part -> part.getValue().summary(part.getKey()));
  }

  /** The order of UTF-8 bytes is that of code points, which Java's order of strings is not. */
  static int compareAsUtf8(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    for (int i = 0; i < shorter; i++) {
      if (one.charAt(i) != other.charAt(i)) {
        return Integer.compare(one.codePointAt(i), other.codePointAt(i));
      }
    }
    return Integer.compare(one.length(), other.length());
  }

  private static int compareKeys(List<String> one, List<String> other) {
    for (int part = 0; part < one.size(); part++) {
      if (!one.get(part).equals(other.get(part))) {
        return compareAsUtf8(one.get(part), other.get(part));
      }
    }
    return 0;
  }
}
