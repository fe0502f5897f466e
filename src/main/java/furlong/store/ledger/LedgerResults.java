package furlong.store.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.BatchAttempt;
import furlong.model.CommandId;
import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.RepositoryId;
import furlong.model.Results;
import furlong.model.Subject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A ledger's records as measurements to compare. Those of one batch stay together, so that their
 * rounds pair; all others get the round 0, which pairs with nothing.
 */
public final class LedgerResults implements Consumer<Measurement> {

  private static final String FOREIGN_NOTE =
      "For a record that Furlong neither measured nor imported, the total is its totalMs, which leaves out obtaining the machine.";

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Series, Series> subjects = new HashMap<>();
  private final Map<String, String> spellings = new HashMap<>();
  private final Map<String, String> displays = new HashMap<>();
  private final Set<String> keys = new HashSet<>();
  private final Variants machineTypes = new Variants();
  private final Variants fingerprintsOfText = new Variants();
  private final Variants originsOfName = new Variants();
  private final Variants fingerprintsOfCommit = new Variants();
  private final Variants armsOfBatch = new Variants();
  private final Set<String> sharedNames = new HashSet<>();

  /** What many records have in common. What to call it is known only once all have been seen. */
  private record Series(
      RepositoryId repository,
      String origin,
      String command,
      @Nullable Boolean cold,
      String provider,
      String machineType) {}

  private record Entry(Series subject, Measurement run) {}

  /** Which names stand for more than one thing. */
  private static final class Variants {
    private final Map<String, String> first = new HashMap<>();
    private final Set<String> several = new HashSet<>();

    boolean see(String name, String variant) {
      if (!variant.equals(first.computeIfAbsent(name, unseen -> variant))) {
        several.add(name);
      }
      return differ(name);
    }

    boolean differ(String name) {
      return several.contains(name);
    }
  }

  @Override
  public void accept(Measurement record) {
    BatchAttempt attempt = record.attempt();
    if (attempt != null && !attempt.key().isEmpty() && !keys.add(attempt.key())) {
      // Stores that were joined may hold one attempt twice, and it is still one piece of evidence.
      return;
    }

    Series subject = subjects.computeIfAbsent(subjectOf(record), this::learn);
    if (attempt != null) {
      armsOfBatch.see(attempt.batch(), subject.provider());
    }
    entries.add(new Entry(subject, record));
  }

  /** One for each batch of several arms, and one for the other records of each repository. */
  public List<Results> finish() {
    Map<List<String>, List<Entry>> batches = new LinkedHashMap<>();
    for (Entry entry : entries) {
      batches
          .computeIfAbsent(
              List.of(repository(entry.subject()), batch(entry)), key -> new ArrayList<>())
          .add(entry);
    }
    List<Results> results = new ArrayList<>();
    batches.forEach((key, members) -> results.add(results(key.get(0), key.get(1), members)));
    return results;
  }

  private Series subjectOf(Measurement record) {
    CommandId command = record.subject().command();
    String provider = record.arm().strip();
    String shown = command.display().isBlank() ? command.fingerprint() : command.display();
    String id = command.fingerprint().isEmpty() ? shown : command.fingerprint();
    fingerprintsOfText.see(
        displays.computeIfAbsent(id, unseen -> shown.isBlank() ? "(no command)" : shown), id);
    BatchAttempt attempt = record.attempt();
    return new Series(
        record.subject().repository(),
        attempt == null ? "" : attempt.origin(),
        id,
        record.subject().coldRun(),
        spellings.computeIfAbsent(
            Subject.providerKey(provider),
            key -> provider.isEmpty() ? Measurement.UNKNOWN : provider),
        record.subject().machineType());
  }

  /**
   * A repository's fingerprint changes with each commit, so it goes by its name until two are seen
   * to share one.
   */
  private Series learn(Series subject) {
    RepositoryId repository = subject.repository();
    if (!subject.machineType().isEmpty()) {
      machineTypes.see(subject.provider(), subject.machineType());
    }
    if (fingerprintsOfCommit.see(
            repository.name() + "\n" + repository.head(), repository.fingerprint())
        || (!subject.origin().isEmpty()
            && originsOfName.see(repository.name(), subject.origin()))) {
      sharedNames.add(repository.name());
    }
    return subject;
  }

  private String repository(Series subject) {
    RepositoryId repository = subject.repository();
    String name = repository.name().isEmpty() ? Measurement.UNKNOWN : repository.name();
    boolean told = !repository.name().isEmpty() && !sharedNames.contains(repository.name());
    return told
        ? name
        : marked(name, subject.origin().isEmpty() ? repository.fingerprint() : subject.origin());
  }

  private String batch(Entry entry) {
    BatchAttempt attempt = entry.run().attempt();
    return attempt != null && entry.run().repeat() > 0 && armsOfBatch.differ(attempt.batch())
        ? attempt.batch()
        : "";
  }

  private Results results(String repository, String batch, List<Entry> members) {
    Entry first = members.get(0);
    Design design = batch.isEmpty() ? null : requireNonNull(first.run().attempt()).design();
    for (Entry member : members) {
      if (design != null && member.subject().provider().equalsIgnoreCase(design.baseline())) {
        design =
            new Design(
                design.sequential(),
                design.repeats(),
                arm(member.subject()),
                design.metric(),
                design.margin(),
                design.seed());
      }
    }
    Set<String> commits =
        members.stream()
            .map(member -> member.subject().repository().head())
            .collect(Collectors.toSet());
    List<String> notes = new ArrayList<>();
    if (members.stream()
        .anyMatch(member -> Measurement.CRABBOX_CLOCK.equals(member.run().clock()))) {
      notes.add(FOREIGN_NOTE);
    }
    if (commits.size() > 1) {
      notes.add(
          "The records are of several commits, so a difference may be the code's and not the arm's.");
    }
    String commit =
        commits.size() > 1 || commits.contains("")
            ? Measurement.UNKNOWN
            : first.subject().repository().head();
    return new Results(
        LocalDate.ofInstant(
            requireNonNullElse(first.run().endedAt(), Instant.EPOCH), ZoneOffset.UTC),
        batch.isEmpty() ? "ledger" : batch,
        new Results.Source(
            "ledger", String.valueOf(RecordCodec.SCHEMA_VERSION), repository, commit),
        design,
        notes,
        members.stream().map(member -> measurement(member, !batch.isEmpty())).toList());
  }

  private Measurement measurement(Entry entry, boolean paired) {
    Series subject = entry.subject();
    Measurement stored = entry.run();
    String text = requireNonNull(displays.get(subject.command()));
    Measurement.Builder run =
        Measurement.builder(
                arm(subject),
                fingerprintsOfText.differ(text) ? marked(text, subject.command()) : text,
                stored.scenario(),
                paired ? stored.repeat() : 0)
            .outcome(stored.outcome())
            .steps(
                stored.steps().stream()
                    .filter(step -> !step.skipped() && !step.time().isNegative())
                    .toList())
            .clock(stored.clock())
            .url(stored.url())
            .provider(stored.provider())
            .arch(stored.arch())
            .vcpus(stored.vcpus())
            .machine(stored.machine())
            .cost(stored.cost());
    Map<Measure, Duration> times = times(stored);
    times.forEach(run::time);
    stored.quantities().forEach(run::quantity);
    if (stored.endedAt() != null) {
      run.startedAt(stored.endedAt().minus(times.getOrDefault(Measure.TOTAL, Duration.ZERO)));
    }
    return run.build();
  }

  private String arm(Series subject) {
    return machineTypes.differ(subject.provider()) && !subject.machineType().isEmpty()
        ? subject.provider() + "/" + subject.machineType()
        : subject.provider();
  }

  /** Few of crabbox's records have a runner total, so theirs are compared without it. */
  private static Map<Measure, Duration> times(Measurement stored) {
    if (stored.attempt() != null) {
      return stored.times();
    }
    Map<Measure, Duration> times = new EnumMap<>(Measure.class);
    times.putAll(stored.times());
    times.remove(Measure.TOTAL);
    Duration total =
        requireNonNullElse(stored.onMachine(), Duration.ZERO)
            .plus(times.getOrDefault(Measure.QUEUE, Duration.ZERO));
    if (total.compareTo(Duration.ZERO) > 0 && total.toDays() < 100_000) {
      times.put(Measure.TOTAL, total);
    }
    return times;
  }

  private static String marked(String name, String fingerprint) {
    String digits = fingerprint.substring(fingerprint.indexOf(':') + 1);
    return digits.isEmpty()
        ? name
        : name + " [" + digits.substring(0, Math.min(8, digits.length())) + "]";
  }
}
