package furlong.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All of a ledger's listings together: which runs exist, which of them have been read, and what
 * each repository is called now.
 */
public final class ListedRuns {
  /** This is added to a run's duration, so that no size is 0 and the shortest runs are alike. */
  private static final double LEAST_SECONDS = 10;

  private final Map<String, String> currentNames = new HashMap<>();
  private final Map<String, List<RunListing>> byRepository = new TreeMap<>();
  private final Map<Long, Known> runs = new HashMap<>();
  private final Map<Long, RunListing.Reading> readings = new HashMap<>();
  private final Set<Long> withJobs = new HashSet<>();

  /**
   * The best description of a run, under its repository's current name.
   *
   * @param listedAt absent if only saved answers had it
   */
  private record Known(WorkflowRun run, String listedUnder, @Nullable Instant listedAt) {}

  public ListedRuns(List<RunListing> listings) {
    IdentityHashMap<RunListing, String> names = name(listings);
    for (RunListing listing : listings) {
      String name = requireNonNull(names.get(listing));
      byRepository.computeIfAbsent(name, unseen -> new ArrayList<>()).add(listing);
      listing
          .runs()
          .forEach(
              run ->
                  runs.merge(
                      run.id(),
                      new Known(run.withRepository(name), listing.repository(), listing.listedAt()),
                      ListedRuns::better));
      listing
          .readings()
          .forEach(
              reading ->
                  readings.merge(
                      reading.run(),
                      reading,
                      (one, other) -> other.attempt() < one.attempt() ? one : other));
    }
  }

  /**
   * A repository goes by the name in its newest listing. Its number wins over a name, which another
   * repository may have taken since.
   */
  private IdentityHashMap<RunListing, String> name(List<RunListing> listings) {
    IdentityHashMap<RunListing, String> names = new IdentityHashMap<>();
    Map<Long, String> byId = new HashMap<>();
    for (RunListing listing :
        listings.stream().sorted(Comparator.comparing(ListedRuns::dateOf).reversed()).toList()) {
      boolean hasId = listing.repositoryId() != 0 && !listing.repository().isEmpty();
      String name =
          Stream.concat(
                  Stream.of(listing.repository()),
                  hasId ? Stream.empty() : listing.otherNames().stream())
              .map(currentNames::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(listing.repository());
      name =
          hasId ? requireNonNullElse(byId.putIfAbsent(listing.repositoryId(), name), name) : name;
      names.put(listing, name);
      currentNames.putIfAbsent(listing.repository(), name);
      for (String other : listing.otherNames()) {
        currentNames.putIfAbsent(other, name);
      }
    }
    return names;
  }

  private static Instant dateOf(RunListing listing) {
    return listing.listedAt() != null
        ? listing.listedAt()
        : listing.covered() != null ? listing.covered().to() : Instant.MIN;
  }

  private static Known better(Known old, Known next) {
    Known kept = improves(next.run(), next.listedAt() != null, old) ? next : old;
    return new Known(
        kept.run(), kept.listedUnder(), old.listedAt() != null ? old.listedAt() : next.listedAt());
  }

  /**
   * A later state is better. Of the same state, the API's word is, and then whichever tells more.
   */
  private static boolean improves(WorkflowRun run, boolean fromApi, Known known) {
    WorkflowRun old = known.run();
    if (run.attempt() != old.attempt() || run.isOver() != old.isOver()) {
      return run.attempt() == old.attempt() ? run.isOver() : run.attempt() > old.attempt();
    }
    return known.listedAt() == null && (fromApi || facts(run) > facts(old));
  }

  private static long facts(WorkflowRun run) {
    return Stream.of(run.event(), run.createdAt(), run.defaultBranch(), run.isPublic())
        .filter(Objects::nonNull)
        .count();
  }

  /** Whether this description of a run adds to what is listed. */
  public boolean isNews(WorkflowRun run, boolean fromApi) {
    Known known = runs.get(run.id());
    return known == null || improves(run, fromApi, known);
  }

  public String currentName(String repository) {
    return currentNames.getOrDefault(repository, repository);
  }

  /** By their current names. */
  public Set<String> repositories() {
    return byRepository.keySet();
  }

  public List<RunListing> listingsOf(String repository) {
    return byRepository.getOrDefault(repository, List.of());
  }

  /** The listed description of a job's run. */
  public Optional<WorkflowRun> find(WorkflowRun ofJob) {
    Known known = runs.get(ofJob.id());
    String repository = ofJob.repository();
    return Optional.ofNullable(known)
        .filter(
            same ->
                repository.isEmpty()
                    || same.listedUnder().isEmpty()
                    || same.listedUnder().equals(repository)
                    || same.run().repository().equals(currentName(repository)))
        .map(Known::run);
  }

  public boolean isFromApi(long run) {
    Known known = runs.get(run);
    return known != null && known.listedAt() != null;
  }

  /** Every listed run, as of its latest attempt. */
  public Stream<WorkflowRun> all() {
    return runs.values().stream().map(Known::run);
  }

  /** The runs that an import from the API has to read, whether or not it has. */
  public List<ListedRun> toRead() {
    List<Known> wanted =
        runs.values().stream()
            .filter(known -> known.listedAt() != null && known.run().createdAt() != null)
            .filter(known -> known.run().isOver() && !known.run().wasSkipped())
            .toList();
    // The list has only the last attempt's times, so each earlier attempt counts as a usual
    // success.
    Map<List<String>, Double> usual =
        wanted.stream()
            .map(Known::run)
            .filter(run -> run.attempt() == 1 && run.conclusion().equals("success"))
            .collect(
                groupingBy(
                    ListedRuns::workflowOf, Collectors.averagingDouble(ListedRuns::seconds)));
    return wanted.stream()
        .map(
            known -> {
              WorkflowRun run = known.run();
              double earlier =
                  Math.max(0, run.attempt() - 1)
                      * usual.getOrDefault(workflowOf(run), seconds(run));
              return new ListedRun(
                  run, requireNonNull(known.listedAt()), LEAST_SECONDS + seconds(run) + earlier);
            })
        .toList();
  }

  private static List<String> workflowOf(WorkflowRun run) {
    return List.of(run.repository(), run.workflowKey());
  }

  private static double seconds(WorkflowRun run) {
    Instant start = requireNonNullElse(run.startedAt(), requireNonNull(run.createdAt()));
    return run.completedAt() == null
        ? 0
        : (double) Math.max(0, Duration.between(start, run.completedAt()).toSeconds());
  }

  /** Takes note that the ledger has a job of this run. */
  public void noteJobOf(long run) {
    if (runs.containsKey(run)) {
      withJobs.add(run);
    }
  }

  /** Whether the ledger has jobs of a listed run, or knows that it has none. */
  public boolean isRead(WorkflowRun run) {
    return withJobs.contains(run.id()) || isWhole(run, 0);
  }

  /** Whether this many records are all that a run gives, as of its latest attempt. */
  public boolean isWhole(WorkflowRun run, int records) {
    RunListing.Reading reading = readings.get(run.id());
    return reading != null && reading.attempt() >= run.attempt() && records >= reading.jobs();
  }
}
