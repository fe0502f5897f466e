package furlong.machines.github;

import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Driver;
import furlong.batch.Status;
import furlong.github.GitHubRepository;
import furlong.github.RateLimits;
import furlong.model.Arm;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs each attempt as one run on GitHub Actions, which a dispatch or a push starts. */
public final class GitHubDriver implements Driver {
  /**
   * The user is told of a wait for the rate limit only if it is longer than this. A shorter wait
   * passes for ordinary pacing.
   */
  private static final Duration WORTH_TELLING = Duration.ofSeconds(30);

  /**
   * The wait that is reported for a round that is held back. The scheduler asks again sooner, after
   * each poll.
   */
  private static final Duration WHILE_HELD_BACK = Duration.ofMinutes(1);

  private final BatchContext context;
  private final RunTrigger trigger;
  private @Nullable Connection connection;
  private @Nullable Duration toldUntil;

  public GitHubDriver(BatchContext context, RunTrigger trigger) {
    this.context = context;
    this.trigger = trigger;
  }

  /** The driver for a suite's cells. */
  public static GitHubDriver dispatching(BatchContext context) {
    return new GitHubDriver(context, new DispatchTrigger(context));
  }

  @Override
  public Optional<String> check(List<Arm> arms) throws IOException, InterruptedException {
    return Optional.of(trigger.check(connect(), arms));
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    return trigger.needs(arm);
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return trigger.staysWarm(arm);
  }

  @Override
  public boolean needsAnotherWarmUp(Arm arm) {
    return trigger.needsAnotherWarmUp(arm);
  }

  @Override
  public Duration readyIn(List<Attempt> round) {
    if (trigger.holdsBack(round)) {
      return WHILE_HELD_BACK;
    }
    Connection github = requireNonNull(connection);
    Duration wait = github.repository().readyIn(trigger.writesFor(github, round));
    Duration now = context.environment().pacer().ticks();
    if (wait.compareTo(WORTH_TELLING) > 0 && (toldUntil == null || now.compareTo(toldUntil) > 0)) {
      context
          .say()
          .accept(
              "Waiting "
                  + RateLimits.inWords(wait)
                  + " for GitHub's rate limit before the next round");
      toldUntil = now.plus(wait);
    }
    return wait;
  }

  @Override
  public void start(Attempt attempt) throws IOException, InterruptedException {
    trigger.start(connect(), attempt);
  }

  @Override
  public boolean find(Attempt attempt) throws IOException, InterruptedException {
    return hasReachedGitHub() && connect().watch().find(attempt.key());
  }

  @Override
  public Status poll(Attempt attempt) throws IOException, InterruptedException {
    return trigger.poll(connect(), attempt);
  }

  @Override
  public Optional<BigDecimal> accruedCost(Attempt attempt) {
    return connection == null ? Optional.empty() : trigger.accruedCost(connection, attempt);
  }

  @Override
  public void cancel(Attempt attempt) throws IOException, InterruptedException {
    connect().watch().cancel(attempt.key());
  }

  @Override
  public void release(Attempt attempt) throws IOException, InterruptedException {
    if (hasReachedGitHub()) {
      trigger.release(connect(), attempt);
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (hasReachedGitHub()) {
      Connection github = connect();
      try {
        github.watch().close();
      } finally {
        try {
          github.branches().deleteAll();
        } finally {
          trigger.removeLeftovers(github);
        }
      }
    }
  }

  /**
   * Whether the batch may have made anything on GitHub. A batch that made nothing is cleaned up
   * without a token.
   */
  private boolean hasReachedGitHub() {
    return RequestedRuns.anyIn(context.notes())
        || Branches.anyIn(context.notes())
        || trigger.hasLeftovers();
  }

  private Connection connect() throws IOException, InterruptedException {
    if (connection == null) {
      GitHubRepository repository =
          GitHubRepository.open(
              context.environment(), requireNonNull(context.work().repo()), context.say());
      connection =
          new Connection(
              repository, new Branches(repository, context), new RunWatch(repository, context));
    }
    return connection;
  }
}
