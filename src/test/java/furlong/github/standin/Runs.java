package furlong.github.standin;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The stand-in's runs, and how they behave. Change it only while no request is being served. */
public final class Runs {
  /** Real ids exceed 32 bits. */
  private static final long FIRST_ID = 21_000_000_000L;

  private final Pacer clock;
  private final List<PlayedRun> all = new ArrayList<>();
  private final List<PlayedRun> active = new ArrayList<>();
  private int mostInFlight;

  /** Whether the repository is. */
  public boolean isPublic;

  /** How many jobs the account runs at once. */
  public int accountLimit = 20;

  /** How long a new run is missing from listings. */
  public Function<PlayedRun, Duration> listingLag = run -> Duration.ZERO;

  /** How much longer it is missing from listings that have a filter. */
  public Duration filteredLag = Duration.ZERO;

  /** The largest page of a run's jobs that is served; a larger one gets a 502. */
  public ToIntFunction<PlayedRun> largestJobsPage = run -> 100;

  /** How long a plain cancellation takes. */
  public Duration cancelDelay = Duration.ofSeconds(5);

  /** The job of a dispatched workflow, from its first {@code runs-on} label. */
  public BiFunction<String, Trigger, JobPlan> onDispatch =
      (label, trigger) -> JobPlan.bench(label, 4, 40, "success");

  /** The runs that a push through the API starts. A commit that says [skip ci] never gets here. */
  public Function<Trigger, List<RunPlan>> onPush = trigger -> List.of();

  Runs(Pacer clock) {
    this.clock = clock;
  }

  /** Oldest first. */
  public List<PlayedRun> all() {
    return Collections.unmodifiableList(all);
  }

  /** The id that the next run will get. */
  public long nextId() {
    return FIRST_ID + all.size();
  }

  /** The most runs that were unfinished at once. */
  public int mostInFlight() {
    return mostInFlight;
  }

  /** Adds a run of the past, which takes no part in the account's limit. */
  public PlayedRun seed(Instant created, RunPlan plan, Trigger trigger) {
    PlayedRun run = add(created, plan, trigger);
    run.rerun(created, plan.jobs());
    return run;
  }

  /** Starts a run now. */
  public PlayedRun start(RunPlan plan, Trigger trigger) {
    Instant now = clock.now();
    active.removeIf(run -> !run.end().isAfter(now));
    PlayedRun run = add(now, plan, trigger);
    active.add(run);
    run.play(now, plan.jobs(), this::slotFrom);
    mostInFlight = Math.max(mostInFlight, active.size());
    return run;
  }

  Optional<PlayedRun> find(long id) {
    long index = id - FIRST_ID;
    return index >= 0 && index < all.size() ? Optional.of(all.get((int) index)) : Optional.empty();
  }

  private PlayedRun add(Instant created, RunPlan plan, Trigger trigger) {
    PlayedRun run =
        new PlayedRun(nextId(), plan, trigger, created.truncatedTo(ChronoUnit.SECONDS), isPublic);
    all.add(run);
    return run;
  }

  /** Jobs get the account's slots in the order of their creation. */
  private Instant slotFrom(Instant ready) {
    return active.stream()
        .flatMap(PlayedRun::jobEnds)
        .filter(ready::isBefore)
        .sorted(Comparator.reverseOrder())
        .skip(accountLimit - 1L)
        .findFirst()
        .orElse(ready);
  }
}
