package furlong.machines.cloud;

import static java.util.Objects.requireNonNull;

import furlong.batch.BatchContext;
import furlong.batch.Meters;
import furlong.model.Machine;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Leases and releases the machines of one arm in one batch. A forgotten machine is billed without
 * end, so each step is written down before it is taken, and a lease is forgotten only when the
 * provider confirms that it is gone.
 *
 * <p>For example, the attempt {@code ID-3} leases a machine like this:
 *
 * <ol>
 *   <li>{@link #reserve} names the lease {@code furlong-ID-3} and sets its expiry.
 *   <li>{@link #start} writes the lease's file in the {@link LeaseJournal}, and then makes what the
 *       provider needs, such as a firewall, and the machine. Each is tagged with the lease's name,
 *       owner and expiry.
 *   <li>{@link #release} deletes the machine, and waits until the provider no longer lists it.
 *   <li>The next {@link #prepare}, or {@link #close}, removes the rest and erases the file.
 * </ol>
 *
 * <p>If the process is killed between these steps, the file remains. Every later command warns of
 * it, and {@code resume} or {@code clean} removes what it names. If the file is lost too, {@link
 * CloudSweep} finds the machine by its tags. An AWS machine also powers itself off at its expiry;
 * at Hetzner that would not end the bill.
 */
public final class Leases {
  /** How long a request without an answer may take to show in a listing. */
  private static final Duration SETTLING = Duration.ofSeconds(20);

  private final BatchContext context;
  private final Environment environment;
  private final Pacer pacer;
  private final String arm;
  private final Machine.Cloud cloud;
  private final Meters meters;
  private final LeaseJournal leaseJournal;
  private final Map<String, Open> open = new LinkedHashMap<>();
  private final Map<String, Provider> providers = new HashMap<>();
  private @Nullable Ready ready;

  private record Ready(
      Provider provider, Provider.Launcher launcher, Owner owner, String account) {}

  /** A lease that this process has written to the lease journal, and how far it has come. */
  private static final class Open {
    LeaseJournal.Entry entry;
    @Nullable Instant billedFrom;
    boolean made;
    boolean refused;
    boolean stopped;

    Open(LeaseJournal.Entry entry) {
      this.entry = entry;
    }
  }

  public Leases(BatchContext context, String arm, Machine.Cloud cloud) {
    this.context = context;
    this.environment = context.environment();
    this.pacer = environment.pacer();
    this.arm = arm;
    this.cloud = cloud;
    this.meters = new Meters(context.notes());
    this.leaseJournal = new LeaseJournal(environment);
  }

  /** Checks the arm with its provider, and removes our expired and finished leases there. */
  public void prepare() throws IOException, InterruptedException {
    if (ready == null) {
      Provider provider = Clouds.connect(environment, cloud.key(), cloud.region());
      Owner owner = Owner.of(environment);
      providers.put(provider.region(), provider);
      Clouds.removeExpired(environment, provider, owner)
          .forEach(
              gone ->
                  context
                      .say()
                      .accept("removed the expired " + cloud.key() + " " + gone.describe()));
      ready = new Ready(provider, provider.launcher(cloud), owner, provider.account());
    }
    for (Open earlier : List.copyOf(open.values())) {
      // While one machine cannot be deleted, leasing another would only add to the bill.
      if (!earlier.stopped) {
        stop(earlier);
      }
      if (cleanup(earlier.entry).tryRemoveRest(earlier.entry.name())) {
        forget(earlier.entry);
      }
    }
  }

  /**
   * Whether a machine powers itself off when its lease expires. Hetzner's do not, because Hetzner
   * bills a machine that is off.
   */
  public boolean machinesPowerOff() {
    return cloud.key().equals(Clouds.AWS);
  }

  /** Whether a machine was made for this lease, and so is billed even if it is of no use. */
  public boolean wasMade(Lease lease) {
    Open started = open.get(lease.name());
    return started != null && started.made;
  }

  /**
   * Names a lease before it is started, so that the caller can release it wherever {@link #start}
   * fails.
   */
  public Lease reserve(String key) {
    String name = "furlong-" + key;
    Instant expires = pacer.now().plus(cloud.ttl()).truncatedTo(ChronoUnit.SECONDS);
    return new Lease(name, expires, context.scratch().resolve(name));
  }

  /** Journals the lease, makes its machine and gives the machine's address. */
  public String start(Lease lease) throws IOException, InterruptedException {
    Ready prepared = requireNonNull(ready);
    Provider.Order order = order(lease, prepared.owner());
    Open started =
        new Open(
            new LeaseJournal.Entry(
                lease.name(),
                context.id(),
                cloud.key(),
                prepared.provider().region(),
                prepared.account(),
                lease.expires(),
                Instant.EPOCH,
                LeaseJournal.identify(ProcessHandle.current())));
    open.put(lease.name(), started);
    settle(started, SETTLING);
    Duration unsure = SETTLING;
    try {
      Provider.Request request = prepared.launcher().prepare(order);
      settle(started, SETTLING);
      meters.start(lease.name(), arm, pacer.now(), lease.expires());
      started.billedFrom = pacer.now();
      Provider.Boot boot = request.send();
      started.made = true;
      String address = boot.address();
      unsure = Duration.ZERO;
      return address;
    } catch (Provider.Refusal refused) {
      if (started.made) {
        throw new IOException("the machine did not start: " + refused.getMessage(), refused);
      }
      unsure = Duration.ZERO;
      started.refused = true;
      throw refused;
    } finally {
      settle(started, unsure);
    }
  }

  /**
   * Deletes the machine and confirms that it is gone. The lease's firewall and key go as soon as
   * the provider allows.
   *
   * @return how long the machine was billed; absent if none was made
   */
  public @Nullable Duration release(Lease lease) throws IOException, InterruptedException {
    Open ending = open.get(lease.name());
    Duration billed = null;
    if (ending != null) {
      boolean found = stop(ending);
      if (ending.billedFrom != null && (found || ending.made)) {
        billed = Duration.between(ending.billedFrom, pacer.now());
      }
    }
    Disk.remove(lease.keys());
    return billed;
  }

  /** Releases what a dead process of this batch left at this arm's provider. */
  public void releaseAbandoned() throws IOException, InterruptedException {
    remove(inJournal().stream().filter(entry -> !entry.isHeld()).toList());
  }

  /** Removes all that the batch has at this arm's provider, and throws if something may be left. */
  public void close() throws IOException, InterruptedException {
    remove(inJournal());
  }

  /** Deletes the lease's machine, which ends the bill, and tells whether there was one. */
  private boolean stop(Open lease) throws IOException, InterruptedException {
    boolean found = stopMachine(lease.entry);
    if (lease.refused && !found) {
      meters.discard(lease.entry.name());
    }
    lease.stopped = true;
    settle(lease, Duration.ZERO);
    return found;
  }

  private boolean stopMachine(LeaseJournal.Entry entry) throws IOException, InterruptedException {
    boolean found = cleanup(entry).stopMachine(entry.name(), entry.settled());
    meters.stop(entry.name(), pacer.now(), found);
    return found;
  }

  private List<LeaseJournal.Entry> inJournal() throws IOException {
    return leaseJournal.entries().stream()
        .filter(entry -> entry.batch().equals(context.id()) && entry.provider().equals(cloud.key()))
        .toList();
  }

  /**
   * Removes these leases, going on past a failure, so that one lease that cannot be removed does
   * not keep the others running.
   */
  private void remove(List<LeaseJournal.Entry> entries) throws IOException, InterruptedException {
    Set<String> failures = new LinkedHashSet<>();
    for (LeaseJournal.Entry entry : entries) {
      leaseJournal.write(entry.abandoned());
    }
    for (LeaseJournal.Entry entry : entries) {
      try {
        if (!open.containsKey(entry.name())) {
          // Version 0.1.0 noted no account, so if its lease is out of sight, the lease may be in
          // another account. Such a lease stays open, and holds up no batch.
          if (entry.account().isEmpty()
              && provider(entry).find(Resource.LEASE, entry.name()).isEmpty()) {
            // In any account, the bill of a machine that powers itself off ends at its expiry.
            if (machinesPowerOff() && pacer.now().isAfter(entry.expires())) {
              meters.stop(entry.name(), pacer.now(), false);
            }
            continue;
          }
          leaseJournal.claim(entry.abandoned(), provider(entry));
        }
        stopMachine(entry);
        if (!cleanup(entry).tryRemoveRest(entry.name())) {
          context
              .say()
              .accept("waiting for " + entry.name() + " to shut down, to remove its firewall");
          cleanup(entry).removeRest(entry.name());
        }
        forget(entry);
      } catch (IOException e) {
        failures.add("lease " + entry.name() + " may still be billed: " + e.getMessage());
      }
    }
    if (!failures.isEmpty()) {
      throw new BadInputException(String.join("\n", failures));
    }
  }

  private Provider.Order order(Lease lease, Owner owner) throws IOException, InterruptedException {
    Path keys = Disk.privateDirectory(lease.keys());
    BootScript.KeyPair login =
        BootScript.KeyPair.generate(environment, keys.resolve(Lease.LOGIN_KEY));
    BootScript.KeyPair host = BootScript.KeyPair.generate(environment, keys.resolve("host"));
    Files.delete(keys.resolve("host"));
    Files.writeString(keys.resolve(Lease.KNOWN_HOSTS), lease.name() + " " + host.open() + "\n");
    Map<String, String> tags =
        Map.of(
            Resource.OWNER, owner.name(),
            Resource.ORIGIN, owner.origin(),
            Resource.BATCH, context.id(),
            Resource.LEASE, lease.name(),
            Resource.EXPIRES, String.valueOf(lease.expires().getEpochSecond()));
    Instant powerOff = machinesPowerOff() ? lease.expires() : null;
    return new Provider.Order(
        lease.name(),
        new TreeMap<>(tags),
        login.open(),
        BootScript.write(login.open(), host, powerOff));
  }

  private void settle(Open lease, Duration within) throws IOException {
    lease.entry = lease.entry.withSettled(pacer.now().plus(within));
    leaseJournal.write(lease.entry);
  }

  private void forget(LeaseJournal.Entry entry) throws IOException {
    leaseJournal.erase(entry);
    open.remove(entry.name());
  }

  private LeaseCleanup cleanup(LeaseJournal.Entry entry) throws IOException {
    return new LeaseCleanup(provider(entry), pacer);
  }

  private Provider provider(LeaseJournal.Entry entry) throws IOException {
    Provider provider = providers.get(entry.region());
    if (provider == null) {
      provider = Clouds.connect(environment, entry.provider(), entry.region());
      providers.put(entry.region(), provider);
    }
    return provider;
  }
}
