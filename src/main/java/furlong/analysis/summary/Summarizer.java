package furlong.analysis.summary;

import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Takes a ledger's records one by one, and keeps only their times. */
public final class Summarizer implements Consumer<Measurement> {
  /** Below this many records, starting threads costs more than sorting does. */
  private static final int MANY = 50_000;

  private final Filter filter;
  private final Map<List<String>, GroupTally> groups = new HashMap<>();
  private long seen;
  private long matched;

  public Summarizer(Filter filter) {
    this.filter = filter;
  }

  @Override
  public void accept(Measurement record) {
    seen++;
    if (filter.accepts(record)) {
      matched++;
      groups.computeIfAbsent(key(record), key -> new GroupTally(record.subject())).add(record);
    }
  }

  /** The summary of all that was taken. Nothing more may be added. */
  public LedgerSummary finish() {
    List<List<String>> keys = new ArrayList<>(groups.keySet());
    keys.sort(Summarizer::compareKeys);
    GroupTally[] tallies = keys.stream().map(groups::get).toArray(GroupTally[]::new);
    groups.clear();
    GroupSummary[] summaries = new GroupSummary[tallies.length];
    if (matched < MANY) {
      Arrays.setAll(summaries, i -> tallies[i].summary());
    } else {
      Arrays.parallelSetAll(summaries, i -> tallies[i].summary());
    }
    return new LedgerSummary(filter, seen, matched, List.of(summaries));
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

  private static List<String> key(Measurement record) {
    Subject subject = record.subject();
    ProviderClass sort = subject.providerClass();
    return List.of(
        subject.source(),
        Subject.providerKey(subject.provider()),
        sort.family(),
        sort.category(),
        sort.kind(),
        subject.machineType(),
        subject.command().fingerprint(),
        Objects.toString(subject.coldRun(), "unknown"));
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
