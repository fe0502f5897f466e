package furlong.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.BatchAttempt;
import furlong.model.CommandId;
import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.RepositoryId;
import furlong.model.RepositoryName;
import furlong.model.Results;
import furlong.model.Subject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns a ledger's records into batches to compare. The records of one batch stay together, so that
 * their rounds pair. All other records get the round 0, which pairs with nothing.
 */
public final class LedgerResults {
  private static final String FOREIGN_NOTE =
      "For a record that Furlong neither measured nor imported, the total is its totalMs, which leaves out obtaining the machine.";

  private final Map<RepositoryName, String> repositories;
  private final Map<String, String> spellings = new HashMap<>();
  private final Map<String, String> displays = new HashMap<>();
  private final Homonyms machineTypes = new Homonyms();
  private final Homonyms commandsOfText = new Homonyms();
  private final Homonyms fingerprintsOfCommit = new Homonyms();
  private final Homonyms armsOfBatch = new Homonyms();
  private final Set<String> sharedNames = new HashSet<>();

  /** Which names stand for more than one thing. */
  private static final class Homonyms {
    private final Map<String, String> first = new HashMap<>();
    private final Set<String> several = new HashSet<>();

    boolean see(String name, String thing) {
      if (!thing.equals(first.computeIfAbsent(name, unseen -> thing))) {
        several.add(name);
      }
      return differ(name);
    }

    boolean differ(String name) {
      return several.contains(name);
    }
  }

  /** Looks at all the records first, because only then is it known which names are ambiguous. */
  private LedgerResults(List<Measurement> records) {
    repositories =
        RepositoryName.labels(records.stream().map(RepositoryName::of).collect(Collectors.toSet()));
    for (Measurement record : records) {
      Subject subject = record.subject();
      RepositoryId repository = subject.repository();
      commandsOfText.see(text(subject.command()), subject.command().id());
      if (!subject.machineType().isEmpty()) {
        machineTypes.see(spelling(record), subject.machineType());
      }
      if (record.attempt() != null) {
        armsOfBatch.see(record.attempt().batch(), spelling(record));
      } else if (fingerprintsOfCommit.see(
          repository.name() + "\n" + repository.head(), repository.fingerprint())) {
        sharedNames.add(repository.name());
      }
    }
  }

  /**
   * Gives one {@link Results} for each batch of several arms, and one for the other records of each
   * repository. Each of them gets the notes.
   */
  public static List<Results> of(List<Measurement> records, List<String> notes) {
    LedgerResults names = new LedgerResults(records);
    Map<List<String>, List<Measurement>> batches = new LinkedHashMap<>();
    for (Measurement record : records) {
      batches
          .computeIfAbsent(
              List.of(names.repository(record), names.batch(record)), key -> new ArrayList<>())
          .add(record);
    }
    List<Results> results = new ArrayList<>();
    batches.forEach(
        (key, members) -> results.add(names.results(key.get(0), key.get(1), members, notes)));
    return results;
  }

  /**
   * The label of the record's repository. For records without an origin, only two fingerprints at
   * one commit show that two repositories share a name.
   */
  private String repository(Measurement record) {
    RepositoryId repository = record.subject().repository();
    String label = requireNonNull(repositories.get(RepositoryName.of(record)));
    return record.attempt() == null
            && (repository.name().isEmpty() || sharedNames.contains(repository.name()))
        ? RepositoryName.marked(label, repository.fingerprint())
        : label;
  }

  private String batch(Measurement record) {
    BatchAttempt attempt = record.attempt();
    return attempt != null && record.repeat() > 0 && armsOfBatch.differ(attempt.batch())
        ? attempt.batch()
        : "";
  }

  private Results results(
      String repository, String batch, List<Measurement> members, List<String> common) {
    Measurement first = members.get(0);
    Set<String> commits =
        members.stream()
            .map(member -> member.subject().repository().head())
            .collect(Collectors.toSet());
    List<String> notes = new ArrayList<>(common);
    if (members.stream().anyMatch(member -> Measurement.CRABBOX_CLOCK.equals(member.clock()))) {
      notes.add(FOREIGN_NOTE);
    }
    if (batch.isEmpty() && poolsCommits(members)) {
      notes.add(
          "The records are of several commits, so a difference may be the code's and not the arm's.");
    }
    String commit =
        commits.size() > 1 || commits.contains("")
            ? Measurement.UNKNOWN
            : first.subject().repository().head();
    // The arms of a batch ran one cell, even where each had a command of its own.
    String cell =
        batch.isEmpty()
            ? null
            : members.stream()
                .map(this::fixture)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" vs "));
    return new Results(
        LocalDate.ofInstant(requireNonNullElse(first.endedAt(), Instant.EPOCH), ZoneOffset.UTC),
        batch.isEmpty() ? "ledger" : batch,
        new Results.Source(
            "ledger", String.valueOf(RecordCodec.SCHEMA_VERSION), repository, commit),
        batch.isEmpty() ? null : design(members),
        notes,
        members.stream().map(member -> comparable(member, cell)).toList());
  }

  private static boolean poolsCommits(List<Measurement> members) {
    Homonyms commits = new Homonyms();
    return members.stream()
        .anyMatch(
            member ->
                commits.see(
                    member.subject().command().id() + "\n" + member.scenario(),
                    member.subject().repository().head()));
  }

  /** The batch's design, with its baseline under the name that the arm has in these results. */
  private @Nullable Design design(List<Measurement> members) {
    // A batch that was continued has its design in its last record.
    Design design = requireNonNull(members.get(members.size() - 1).attempt()).design();
    return design == null
        ? null
        : design.withBaseline(
            members.stream()
                .filter(member -> spelling(member).equalsIgnoreCase(design.baseline()))
                .map(this::arm)
                .findFirst()
                .orElse(design.baseline()));
  }

  private String fixture(Measurement record) {
    CommandId command = record.subject().command();
    String text = text(command);
    return commandsOfText.differ(text) ? RepositoryName.marked(text, command.id()) : text;
  }

  /**
   * The record as it is compared. Only a record of a batch of several arms has a {@code cell}, and
   * only such a record keeps its round.
   */
  private Measurement comparable(Measurement record, @Nullable String cell) {
    Duration total = total(record);
    Instant end = record.endedAt();
    return record
        .with()
        .arm(arm(record))
        .fixture(cell == null ? fixture(record) : cell)
        .repeat(cell == null ? 0 : record.repeat())
        .steps(
            record.steps().stream()
                .filter(step -> !step.skipped() && !step.time().isNegative())
                .toList())
        .startedAt(end == null || total == null ? end : end.minus(total))
        .build()
        .withTime(Measure.TOTAL, total);
  }

  /**
   * The total time that a record is compared on. Some of crabbox's records lack a runner total, so
   * all of crabbox's are compared without it.
   */
  private static @Nullable Duration total(Measurement record) {
    if (record.attempt() != null) {
      return record.endToEnd();
    }
    Duration total =
        requireNonNullElse(record.onMachine(), Duration.ZERO)
            .plus(requireNonNullElse(record.time(Measure.QUEUE), Duration.ZERO));
    return total.compareTo(Duration.ZERO) > 0 && total.toDays() < 100_000 ? total : null;
  }

  private String arm(Measurement record) {
    String arm = spelling(record);
    String type = record.subject().machineType();
    return machineTypes.differ(arm) && !type.isEmpty() ? arm + "/" + type : arm;
  }

  /**
   * The name of the record's arm. A provider's first spelling stands for all its spellings, but
   * letter case counts in a variant's name, which may be a command.
   */
  private String spelling(Measurement record) {
    String arm = record.arm();
    return !arm.equals(record.subject().provider())
        ? arm
        : spellings.computeIfAbsent(
            Subject.providerKey(arm), key -> key.isEmpty() ? Measurement.UNKNOWN : arm.strip());
  }

  private String text(CommandId command) {
    String shown = command.display().isBlank() ? command.fingerprint() : command.display();
    return displays.computeIfAbsent(
        command.id(), unseen -> shown.isBlank() ? "(no command)" : shown);
  }
}
