package furlong.bench.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.RepositoryName;
import furlong.model.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes a ledger's records one by one, and keeps only their times. */
public final class Summarizer implements Consumer<Measurement> {
  /** Below this many records, starting threads costs more than sorting does. */
  private static final int MANY = 50_000;

  /** How many parts of a key are crabbox's. The repository's name and origin follow. */
  private static final int GROUP_PARTS = 8;

  private final Filter filter;
  private final boolean forCheck;
  private final UnaryOperator<Measurement> renaming;
  private final Commits commits;
  private final Columns columns = new Columns();
  private final Map<List<String>, GroupTally> tallies = new LinkedHashMap<>();
  private long seen;
  private long matched;
  private final Set<String> repositories = new HashSet<>();
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;

  /** A summarizer that groups as crabbox does, without regard to repositories. */
  public Summarizer(Filter filter) {
    this(filter, false, Instant.EPOCH, UnaryOperator.identity());
  }

  /**
   * A summarizer of the records that pass the filter.
   *
   * @param forCheck whether to split a group that holds several repositories, and to sum up its
   *     newest commit apart, so that fast runs cannot hide slow ones
   * @param renaming is applied to each record once it has passed the filter, which knows the real
   *     names
   */
  public Summarizer(
      Filter filter, boolean forCheck, Instant now, UnaryOperator<Measurement> renaming) {
    this.filter = filter;
    this.forCheck = forCheck;
    this.commits = new Commits(now);
    this.renaming = renaming;
  }

  @Override
  public void accept(Measurement stored) {
    seen++;
    int commit = forCheck ? commits.see(stored) : Commits.NONE;
    if (filter.accepts(stored)) {
      matched++;
      Measurement record = renaming.apply(stored);
      repositories.add(record.subject().repository().name());
      Instant moment = stored.endedAt();
      if (moment != null) {
        first = moment.isBefore(first) ? moment : first;
        last = moment.isAfter(last) ? moment : last;
      }
      tallies
          .computeIfAbsent(key(record), key -> new GroupTally(record.subject(), columns))
          .add(record, commit);
    }
  }

  /** The summary of all that was taken. Nothing more may be added. */
  public LedgerSummary finish() {
    Map<List<String>, List<List<String>>> groups = new TreeMap<>(Summarizer::compareKeys);
    for (List<String> key : tallies.keySet()) {
      groups.computeIfAbsent(key.subList(0, GROUP_PARTS), unseen -> new ArrayList<>(1)).add(key);
    }
    Stream<List<List<String>>> each = List.copyOf(groups.values()).stream();
    return new LedgerSummary(
        filter,
        seen,
        matched,
        (matched < MANY ? each : each.parallel()).flatMap(this::summaries).toList(),
        repositories.stream().filter(name -> !name.isEmpty()).sorted().toList(),
        first,
        last);
  }

  /**
   * The summary of one group, or of each of its repositories if it has several. Records that name
   * no repository stay with the group's only one.
   */
  private Stream<GroupSummary> summaries(List<List<String>> keys) {
    if (keys.size() == 1) {
      return Stream.of(requireNonNull(tallies.get(keys.get(0))).summary("", commits));
    }
    Map<RepositoryName, GroupTally> parts = new LinkedHashMap<>();
    keys.forEach(
        key ->
            parts.put(
                new RepositoryName(key.get(GROUP_PARTS), key.get(GROUP_PARTS + 1)),
                tallies.get(key)));
    Map<RepositoryName, String> labels = RepositoryName.labels(parts.keySet());
    boolean several =
        parts.keySet().stream()
                .filter(each -> !each.name().isEmpty())
                .map(labels::get)
                .distinct()
                .count()
            > 1;
    Map<String, GroupTally> joined = new TreeMap<>();
    parts.forEach(
        (repository, tally) ->
            joined.merge(several ? labels.get(repository) : "", tally, GroupTally::merge));
    return joined.entrySet().stream().map(part -> part.getValue().summary(part.getKey(), commits));
  }

  /**
   * A measurement's group and repository. The key is a list, since a Java record's {@code hashCode}
   * is slow to link, and start-up counts.
   */
  private List<String> key(Measurement record) {
    Subject subject = record.subject();
    ProviderClass providerClass = subject.providerClass();
    RepositoryName repository = forCheck ? RepositoryName.of(record) : RepositoryName.NONE;
    return List.of(
        subject.source(),
        Subject.providerKey(subject.provider()),
        providerClass.family(),
        providerClass.category(),
        providerClass.kind(),
        subject.machineType(),
        subject.command().fingerprint(),
        Objects.toString(subject.coldRun(), "unknown"),
        repository.name(),
        repository.origin());
  }

  /**
   * Compares by UTF-8 bytes, as crabbox sorts. That is the order of code points, which Java's own
   * order of strings is not.
   */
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
