package furlong.history.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.ledger.Ledger;
import furlong.ledger.LockedLedger;
import furlong.ledger.SeenKeys;
import furlong.model.ImportedJob;
import furlong.model.ListedRuns;
import furlong.model.Measurement;
import furlong.model.RepositoryRules;
import furlong.model.RunListing;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Adds jobs and listings of runs to a ledger, each once. It looks and writes under the ledger's
 * lock, so that neither an interruption nor a second import beside it can make a double.
 */
final class Importer {
  /** A listing that finds no new run, and covers less new time than this, is not worth a line. */
  private static final Duration WORTH_NOTING = Duration.ofHours(1);

  /**
   * A line of the file in which 0.2.0 kept how many records each run gives. The semicolon tells it
   * from one that was cut short.
   */
  private static final Pattern OLD_COUNT = Pattern.compile("(\\d{1,18})/(\\d{1,9}) (\\d{1,9});");

  private final Ledger ledger;
  private final Tally tally;
  private final JobWorth worth = new JobWorth();
  private final SeenKeys seen = new SeenKeys();
  private final Map<Long, Stored> stored = new HashMap<>();
  private final List<RunListing> listings;
  private final List<RunListing> unwritten = new ArrayList<>();
  private final List<RunListing.Reading> unwrittenReadings = new ArrayList<>();
  private final Map<String, RepositoryRules> rules = new HashMap<>();
  private ListedRuns listed;
  private long position;

  /** The jobs that the ledger has of one run. */
  private static final class Stored {
    final String repository;
    final String commit;
    int jobs;
    int lastAttempt;
    double worth;
    boolean lacksRun;

    Stored(WorkflowRun run) {
      repository = run.repository().intern();
      commit = run.commit();
    }
  }

  /**
   * Reads the ledger, and so refuses a bad or unwritable one before anything is fetched. What 0.2.0
   * kept beside the store moves into it with the first write.
   */
  Importer(Ledger ledger, Tally tally) throws IOException, InterruptedException {
    this.ledger = ledger;
    this.tally = tally;
    add(List.of());
    listings = new ArrayList<>(ledger.listings());
    Path counts = ledger.path().resolveSibling(ledger.path().getFileName() + ".runs");
    if (Files.exists(counts)) {
      listings.add(
          0,
          RunListing.of("")
              .withReadings(
                  Files.readAllLines(counts, ISO_8859_1).stream()
                      .map(OLD_COUNT::matcher)
                      .filter(Matcher::matches)
                      .map(
                          line ->
                              new RunListing.Reading(
                                  Long.parseLong(line.group(1)),
                                  Integer.parseInt(line.group(2)),
                                  Integer.parseInt(line.group(3))))
                      .toList()));
    }
    listed = new ListedRuns(listings);
    list(ledger.lateRuns());
    tally.described = 0;
  }

  /** With all that has been given to {@link #list}, written or not. */
  ListedRuns listed() {
    return listed;
  }

  /** How many jobs of a run the ledger has. */
  int count(long run) {
    Stored known = stored.get(run);
    return known == null ? 0 : known.jobs;
  }

  /** What the ledger's jobs of a run come to, by {@link JobWorth}. */
  double worthOf(long run) {
    Stored known = stored.get(run);
    return known == null ? 0 : known.worth;
  }

  double worthOf(FoundJob job) {
    Duration time = job.omission().isEmpty() ? job.job().time() : null;
    return time == null ? 0 : worth.of(job.job().labels(), time);
  }

  /** Whether the ledger has jobs of a run, but none of its latest attempt. */
  boolean wasRerun(WorkflowRun run) {
    Stored known = stored.get(run.id());
    return known != null && known.lastAttempt < run.attempt();
  }

  /** Stores what is new in some listings with the next jobs. */
  void list(List<RunListing> found) {
    int before = listings.size();
    for (RunListing listing : found) {
      RunListing news =
          listing
              .withOtherNames(otherNames(listing))
              .withRuns(
                  listing.runs().stream()
                      .filter(run -> listed.isNews(run, listing.listedAt() != null))
                      .toList());
      if (isWorthNoting(news)) {
        listings.add(news);
        unwritten.add(news);
        tally.described +=
            news.runs().stream()
                .map(run -> stored.get(run.id()))
                .filter(known -> known != null && known.lacksRun)
                .count();
      }
    }
    listed = listings.size() == before ? listed : new ListedRuns(listings);
    stored.keySet().forEach(listed::noteJobOf);
  }

  /** A run that the ledger has under another name shows that its repository was renamed. */
  private List<String> otherNames(RunListing listing) {
    Stream<String> ofSameRuns =
        listing.runs().stream()
            .flatMap(
                run ->
                    Stream.ofNullable(stored.get(run.id()))
                        .filter(
                            known -> !known.commit.isEmpty() && known.commit.equals(run.commit()))
                        .map(known -> known.repository));
    String name = listed.currentName(listing.repository());
    return Stream.concat(listing.otherNames().stream(), ofSameRuns)
        .distinct()
        .filter(
            other -> !other.isEmpty() && !name.isEmpty() && !listed.currentName(other).equals(name))
        .toList();
  }

  private boolean isWorthNoting(RunListing news) {
    boolean fromApi = news.listedAt() != null;
    String name = listed.currentName(news.repository());
    List<RunListing> earlier =
        listed.listingsOf(name).stream()
            .filter(old -> (old.listedAt() != null) == fromApi && old.isOfAllOr(news.workflow()))
            .toList();
    Stretch covered = news.covered();
    return !news.runs().isEmpty()
        || !news.otherNames().isEmpty()
        || (fromApi && (earlier.isEmpty() || !name.equals(news.repository())))
        || (covered != null
            && covered
                .without(earlier.stream().map(RunListing::covered).filter(Objects::nonNull))
                .stream()
                .anyMatch(part -> part.length().compareTo(WORTH_NOTING) > 0));
  }

  /** Stores with the next jobs that a run gives this many records in all. */
  void confirm(WorkflowRun run, int records) {
    unwrittenReadings.add(new RunListing.Reading(run.id(), run.attempt(), records));
  }

  /** Stores a repository's rules with its next job. */
  void describe(String repository, RepositoryRules current) {
    rules.put(repository, current);
  }

  void add(List<FoundJob> jobs) throws IOException, InterruptedException {
    try (LockedLedger locked = ledger.lock()) {
      locked.read(position, this::remember);
      List<Measurement> fresh = new ArrayList<>();
      for (FoundJob found : jobs) {
        Optional<Omission> omission = found.omission();
        if (omission.isPresent()) {
          tally.leaveOut(omission.get());
          continue;
        }
        Measurement record = found.measurement();
        if (remember(record)) {
          RepositoryRules own = rules.remove(found.run().repository());
          fresh.add(
              own == null ? record : record.withJob(requireNonNull(record.job()).withRules(own)));
          tally.withoutRuns += found.run().isDescribed() ? 0 : 1;
        } else {
          tally.known++;
        }
      }
      if (!unwrittenReadings.isEmpty()) {
        unwritten.add(RunListing.of("").withReadings(List.copyOf(unwrittenReadings)));
        unwrittenReadings.clear();
      }
      locked.append(fresh, unwritten);
      unwritten.clear();
      tally.imported += fresh.size();
      position = locked.end();
    }
  }

  /** Whether it is a job, and a new one. */
  private boolean remember(Measurement record) {
    ImportedJob job = record.job();
    if (job == null || !seen.add(record)) {
      return false;
    }
    Stored known = stored.computeIfAbsent(job.run().id(), unseen -> new Stored(job.run()));
    known.jobs++;
    known.lastAttempt = Math.max(known.lastAttempt, job.run().attempt());
    known.lacksRun |= job.run().event() == null;
    known.worth +=
        job.neverStarted()
            ? 0
            : worth.of(job.labels(), requireNonNullElse(record.onMachine(), Duration.ZERO));
    return true;
  }
}
