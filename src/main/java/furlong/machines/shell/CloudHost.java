package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Status;
import furlong.batch.plan.Workload;
import furlong.machines.cloud.Lease;
import furlong.machines.cloud.Leases;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.model.Rounding;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An arm on leased machines: a new one for each attempt, or in a warm batch one for all. */
final class CloudHost implements Host {
  /**
   * An arm stops leasing after this many machines in a row have failed to come up, because each try
   * is billed.
   */
  private static final int MOST_FAILED_BOOTS = 2;

  /** How far the machine's clock may be ahead of ours. */
  private static final Duration CLOCK_DOUBT = Duration.ofSeconds(10);

  /** An exit code above this one means that a signal ended the program. */
  private static final int HIGHEST_OWN_CODE = 128;

  private final BatchContext context;
  private final Environment environment;
  private final Arm arm;
  private final Machine.Cloud cloud;
  private final Leases leases;

  private final boolean reuse;
  private final Set<WarmUp> warmed = new HashSet<>();
  private @Nullable Lease lease;
  private @Nullable RemoteMachine machine;
  private @Nullable Mirror mirror;
  private Duration longestAttempt = Duration.ZERO;

  /** The key of the attempt under way, whose own warm-up counts as a part of it. */
  private String current = "";

  private String bootedFor = "";
  private String cutShort = "";
  private boolean worn;
  private int failedBoots;
  private String lastFailure = "";

  private record WarmUp(Arm arm, Workload workload) {}

  CloudHost(BatchContext context, Arm arm, Machine.Cloud cloud) {

    this.context = context;
    this.environment = context.environment();
    this.arm = arm;
    this.cloud = cloud;
    this.leases = new Leases(context, arm.name(), cloud);
    this.reuse = context.work().warm();
  }

  @Override
  public void check(Problems problems) throws IOException, InterruptedException {
    // Leases are released here and not attempt by attempt, because a warm machine that was idle
    // when its process died belongs to no attempt.
    leases.releaseAbandoned();
  }

  @Override
  public List<Capacity> needs() {
    return List.of(new Capacity("arm " + arm.name(), 1));
  }

  /** A machine that replaces a lost or expired one, or follows a resume, is not warm yet. */
  @Override
  public boolean lacksWarmUp(Attempt attempt) {
    if (!attempt.key().equals(current)) {
      current = attempt.key();
      worn = !keepsLease();
    }
    return reuse
        && !attempt.isWarmUp()
        && !(isUsable() && warmed.contains(new WarmUp(attempt.arm(), attempt.workload().warmUp())));
  }

  @Override
  public boolean keepsLease() {
    // The next attempt may take longer than any before it, so half as long again must be left.
    Duration needed = longestAttempt.multipliedBy(3).dividedBy(2).plus(CLOCK_DOUBT);
    return isUsable() && !expiresWithin(leases.machinesPowerOff() ? needed : Duration.ZERO);
  }

  @Override
  public Session session(Attempt attempt, Timeline timeline) {
    return new RemoteSession(context, attempt, new Rental(attempt), timeline);
  }

  /**
   * Has an attempt run again if its machine expired under it, because the end of a lease is no
   * failure of the arm.
   */
  @Override
  public Status review(Attempt attempt, Status.Finished result) {
    Integer code = result.measurements().get(0).exitCode();
    if (!attempt.key().equals(cutShort) || (code != null && code <= HIGHEST_OWN_CODE)) {
      return result;
    }
    if (attempt.key().equals(bootedFor)) {
      throw new BadInputException(
          "arm "
              + arm.name()
              + ": a new machine reached its time to live of "
              + cloud.ttl().toMinutes()
              + " minutes before one attempt was over; raise ttl_minutes in arms.toml, and start a new batch");
    }
    return new Status.Lost("its machine reached its time to live");
  }

  @Override
  public void stop() throws InterruptedException {
    try {
      endLease();
    } catch (IOException e) {
      context.say().accept("warning: " + arm.name() + ": " + e.getMessage());
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    leases.close();
  }

  private boolean isUsable() {
    return machine != null && machine.connection().isOpen() && !worn;
  }

  private boolean expiresWithin(Duration time) {
    return lease != null && !environment.pacer().now().plus(time).isBefore(lease.expires());
  }

  /** Releases the machine if there is one, and gives its bill if that is known. */
  private @Nullable Cost endLease() throws IOException, InterruptedException {
    Lease ended = lease;
    if (machine != null) {
      machine.connection().kill();
    }
    lease = null;
    machine = null;
    mirror = null;
    worn = false;
    warmed.clear();
    Duration held = ended == null ? null : leases.release(ended);
    Price price = arm.price();
    if (ended == null || held == null || price == null) {
      return null;
    }
    Cost bill = price.bill(held);
    if (reuse) {
      String amount = bill.amount().round(new MathContext(4)).toPlainString();
      context
          .say()
          .accept(
              arm.name()
                  + ": released "
                  + ended.name()
                  + " after "
                  + held.toSeconds()
                  + " s; the whole lease costs "
                  + amount
                  + " "
                  + bill.currency()
                  + " at list price");
    }
    return bill;
  }

  private RemoteMachine boot(String key, Timeline timeline)
      throws IOException, InterruptedException {
    if (failedBoots >= MOST_FAILED_BOOTS) {
      throw new IOException("no machine was leased, since the last two failed: " + lastFailure);
    }
    timeline.untimed(leases::prepare);
    Lease leased = leases.reserve(key);
    lease = leased;
    timeline.lease(leased.name());
    bootedFor = current;
    try {
      String address = timeline.measure(Timeline.ACQUIRE, () -> leases.start(leased));
      machine = new MachineBootstrap(context, arm, cloud).ready(leased, address, key, timeline);
      failedBoots = 0;
      return machine;
    } catch (IOException e) {
      if (leases.wasMade(leased)) {
        failedBoots++;
        lastFailure = String.valueOf(e.getMessage());
      }
      throw e;
    }
  }

  /** One attempt's use of a leased machine. */
  private final class Rental implements MachineAccess {
    private final Attempt attempt;
    private @Nullable Cost bill;
    private @Nullable Instant since;
    private boolean shared;

    Rental(Attempt attempt) {
      this.attempt = attempt;
    }

    @Override
    public RemoteMachine obtain(Timeline timeline) throws IOException, InterruptedException {
      if (!isUsable()) {
        if (reuse && !attempt.isWarmUp()) {
          throw new IOException("lost the connection to the warm machine; check the network");
        }
        timeline.untimed(CloudHost.this::endLease);
        boot(attempt.key(), timeline);
      }
      timeline.lease(requireNonNull(lease).name());
      shared = reuse;
      since = environment.pacer().now();
      if (attempt.isWarmUp()) {
        warmed.add(new WarmUp(attempt.arm(), attempt.workload()));
      }
      return requireNonNull(machine);
    }

    @Override
    public Mirror mirror(Path checkout) {
      if (mirror == null) {
        mirror = new Mirror();
      }
      return mirror;
    }

    @Override
    public boolean isSingleUse() {
      return !reuse;
    }

    @Override
    public void giveBack(Timeline timeline) throws IOException, InterruptedException {
      if (since != null) {
        Duration took = Duration.between(since, environment.pacer().now());
        longestAttempt = Collections.max(List.of(longestAttempt, took));
      }
      if (expiresWithin(CLOCK_DOUBT)) {
        cutShort = current;
        worn = true;
      }
      if (lease != null && !(shared && isUsable())) {
        timeline.time(Timeline.CLEANUP, () -> bill = endLease());
      }
    }

    @Override
    public @Nullable Cost cost(Timeline timeline) {
      Price price = arm.price();
      return shared && price != null ? share(price, timeline.now()) : bill;
    }
  }

  /**
   * The cost of an attempt's own seconds at the machine's rate. Rounding is left out, because it
   * belongs to the whole lease.
   */
  private static Cost share(Price price, Duration used) {
    String leftOut =
        "A share of a reused machine: its boot, warm-up, idle time and rounding are left out.";
    return price
        .withRounding(Rounding.SECOND)
        .withMinimum(Duration.ZERO)
        .withNote(price.note() == null ? leftOut : leftOut + " " + price.note())
        .bill(used);
  }
}
