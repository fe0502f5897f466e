package furlong.history.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.history.analysis.Bunching;
import furlong.model.ListedRuns;
import furlong.model.RunListing;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists one repository's runs from the API, and finds the time that they stand for. */
final class RepositoryListing {
  /** GitHub keeps runs for this long, unless it is told otherwise. */
  private static final Duration USUAL_RETENTION = Duration.ofDays(90);

  private static final Duration DAY = Duration.ofDays(1);

  /**
   * A run that is still unfinished after this long is waiting for somebody, and may for a month.
   */
  private static final Duration LONGEST_RUN = Duration.ofDays(2);

  final GitHubRepository repository;
  final GitHubRepository.Facts facts;

  private final String typedName;
  private final ListedWorkflows workflows;
  private final Tally tally;
  private final Map<RunPages, Part> parts = new LinkedHashMap<>();

  /** What one listing has given so far. */
  private static final class Part {
    final List<WorkflowRun> runs = new ArrayList<>();

    /** Every run from here to the end of its stretch is listed; absent until its first page. */
    @Nullable Instant from;

    boolean done;
  }

  RepositoryListing(
      GitHubRepository repository, GitHubRepository.Facts facts, String typedName, Tally tally) {
    this.repository = repository;
    this.facts = facts;
    this.typedName = typedName;
    this.workflows = new ListedWorkflows(repository);
    this.tally = tally;
  }

  /**
   * Decides what to list.
   *
   * @param known if given, the time that it covers is not listed again, although a run may have
   *     been re-run since
   * @return the keys of the chosen workflows; none for all
   */
  Set<String> plan(
      Stretch window, @Nullable String workflow, @Nullable ListedRuns known, Consumer<String> say)
      throws IOException, InterruptedException {
    List<ListedWorkflows.Chosen> chosen =
        workflow == null ? List.of() : workflows.resolve(workflow);
    for (ListedWorkflows.Chosen each :
        workflow == null ? Collections.<ListedWorkflows.Chosen>singletonList(null) : chosen) {
      List<Stretch> gaps =
          new ArrayList<>(
              known == null
                  ? List.of(window)
                  : window.without(settled(known, each == null ? "" : each.path())));
      Collections.reverse(gaps);
      for (Stretch gap : gaps) {
        parts.put(
            new RunPages(gap, gap.to().equals(window.to()), each, repository.actions(), say),
            new Part());
      }
    }
    return chosen.stream().map(ListedWorkflows.Chosen::path).collect(toSet());
  }

  /**
   * The time that earlier imports have listed, up to the first run that was still going at its end.
   */
  private Stream<Stretch> settled(ListedRuns known, String workflow) {
    String name = known.currentName(repository.name());
    List<Instant> unfinished =
        known
            .all()
            .filter(run -> !run.isOver() && run.repository().equals(name))
            .map(WorkflowRun::createdAt)
            .filter(Objects::nonNull)
            .sorted()
            .toList();
    return Stretch.union(
            known.listingsOf(name).stream()
                .filter(listing -> listing.listedAt() != null && listing.isOfAllOr(workflow))
                .map(RunListing::covered)
                .filter(Objects::nonNull))
        .stream()
        .map(
            stretch ->
                new Stretch(
                    stretch.from(),
                    unfinished.stream()
                        .filter(
                            created ->
                                stretch.contains(created)
                                    && created.plus(LONGEST_RUN).isAfter(stretch.to()))
                        .findFirst()
                        .orElse(stretch.to())));
  }

  boolean hasNext() {
    return parts.values().stream().anyMatch(part -> !part.done);
  }

  /** Whether any of its pages has been read. */
  boolean hasBegun() {
    return parts.isEmpty() || parts.values().stream().anyMatch(part -> part.from != null);
  }

  /**
   * Reads one more page.
   *
   * @param askRetention whether a request can be spared to learn how long its runs are kept
   */
  void next(boolean askRetention) throws IOException, InterruptedException {
    RunPages pages =
        parts.entrySet().stream()
            .filter(each -> !each.getValue().done)
            .findFirst()
            .orElseThrow()
            .getKey();
    Part part = requireNonNull(parts.get(pages));
    List<WorkflowRun> page = new ArrayList<>();
    Instant oldest = requireNonNullElse(part.from, pages.stretch.to());
    for (Run listed : pages.next()) {
      RunFacts run =
          RunFacts.of(listed)
              .named(repository.name(), workflows.nameOf(listed.path()))
              .in(facts.defaultBranch(), !facts.isPrivate());
      oldest = Collections.min(List.of(oldest, requireNonNullElse(listed.createdAt(), oldest)));
      tally.runs.add(listed.id());
      if (run.isRace()) {
        tally.leaveOut(Omission.RACE_RUN);
        continue;
      } else if (!run.completed() || run.run().wasSkipped()) {
        tally.leaveOut(run.completed() ? Omission.SKIPPED_RUN : Omission.UNFINISHED_RUN);
      }
      page.add(run.run());
    }
    part.runs.addAll(page);
    part.from = oldest;
    if (!pages.hasNext()) {
      part.from =
          pages.sawOlder()
              ? pages.stretch.from()
              : beginning(pages.stretch, oldest, part.runs, askRetention);
      part.done = true;
    }
  }

  /**
   * Where the history begins, if GitHub has no run from before the stretch. The time before its
   * oldest run was quiet only if there were workflows then, and their runs have not been deleted.
   */
  private Instant beginning(
      Stretch stretch, Instant oldest, List<WorkflowRun> runs, boolean askRetention)
      throws IOException, InterruptedException {
    if (runs.isEmpty()) {
      return stretch.to();
    } else if (oldest.isBefore(stretch.from().plus(DAY))) {
      return stretch.from();
    }
    Duration kept =
        (askRetention ? repository.retention() : Optional.<Duration>empty())
            .orElse(USUAL_RETENTION);
    Instant knowable =
        Collections.max(
            List.of(
                stretch.from(),
                repository.now().minus(kept),
                workflows.firstCreated().orElse(Instant.EPOCH)));
    if (!knowable.isBefore(oldest)) {
      return oldest;
    }
    // A retention is in whole days.
    Instant active =
        stretch
            .to()
            .minus(
                Duration.ofDays(
                    Duration.between(oldest, stretch.to()).minusSeconds(1).toDays() + 1));
    long[] times =
        runs.stream()
            .map(WorkflowRun::createdAt)
            .filter(Objects::nonNull)
            .mapToLong(Instant::getEpochSecond)
            .toArray();
    return Bunching.isBeyondChance(
            times, Duration.between(active, stretch.to()), Duration.between(knowable, stretch.to()))
        ? active
        : knowable;
  }

  /** What has been listed, however far that got. */
  List<RunListing> listings(Instant listedAt) {
    List<RunListing> listings = new ArrayList<>();
    parts.forEach(
        (pages, part) -> {
          if (part.from != null) {
            listings.add(
                new RunListing(
                    repository.name(),
                    facts.id(),
                    typedName.equalsIgnoreCase(repository.name()) ? List.of() : List.of(typedName),
                    pages.workflow == null ? "" : pages.workflow.path(),
                    listedAt,
                    part.from.isBefore(pages.stretch.to())
                        ? new Stretch(part.from, pages.stretch.to())
                        : null,
                    part.runs,
                    List.of()));
          }
        });
    return listings;
  }

  /** The time that it has listed to the end, so that a run which is not among its runs is gone. */
  Stream<Stretch> finished() {
    return parts.entrySet().stream()
        .filter(each -> each.getValue().done)
        .map(each -> each.getKey().stretch);
  }
}
