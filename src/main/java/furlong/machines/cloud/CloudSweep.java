package furlong.machines.cloud;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.model.PriceList;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds leases by their tags, in each region that an arm or an open lease names. The sweep removes
 * this owner's leases that have expired, and this state directory's leases whose batch is not live.
 * It only lists the other leases.
 */
public final class CloudSweep {
  private final Environment environment;
  private final PriceList prices;
  private final Predicate<String> batchIsLive;
  private final boolean dryRun;
  private final boolean anyExpired;
  private final LeaseJournal journal;
  private final List<String> lines = new ArrayList<>();
  private final Problems problems = new Problems();
  private boolean leftExpired;

  /** A provider and a region. An absent region stands for the provider's default. */
  private record Place(String provider, @Nullable String region) {}

  /**
   * Prepares one sweep.
   *
   * @param anyExpired whether an expired lease goes whoever owns it
   */
  public CloudSweep(
      Environment environment,
      PriceList prices,
      Predicate<String> batchIsLive,
      boolean dryRun,
      boolean anyExpired) {
    this.environment = environment;
    this.prices = prices;
    this.batchIsLive = batchIsLive;
    this.dryRun = dryRun;
    this.anyExpired = anyExpired;
    this.journal = new LeaseJournal(environment);
  }

  /**
   * Gives a line for each thing found. If a lease may be left, the lines are printed and the sweep
   * throws.
   */
  public List<String> run(List<Arm> arms) throws IOException, InterruptedException {
    List<LeaseJournal.Entry> open =
        journal.entries().stream()
            .filter(entry -> !entry.isHeld() && !batchIsLive.test(entry.batch()))
            .toList();
    Set<Place> places = new LinkedHashSet<>();
    open.forEach(entry -> places.add(new Place(entry.provider(), entry.region())));
    for (Machine.Cloud kind :
        arms.stream().flatMap(arm -> arm.machine().lease().stream()).toList()) {
      if (Clouds.missingCredentials(environment, kind).isEmpty()) {
        places.add(new Place(kind.key(), kind.region()));
      }
    }
    Set<Place> swept = new HashSet<>();
    for (Place place : places) {
      try {
        Provider provider = Clouds.connect(environment, place.provider(), place.region());
        Place exact = new Place(place.provider(), provider.region());
        if (swept.add(exact)) {
          sweep(
              place.provider(),
              provider,
              open.stream()
                  .filter(entry -> exact.equals(new Place(entry.provider(), entry.region())))
                  .toList());
        }
      } catch (IOException e) {
        String failure = "look for leftovers at " + place.provider() + ": " + e.getMessage();
        if (anyExpired
            || open.stream().anyMatch(entry -> entry.provider().equals(place.provider()))) {
          problems.add("cannot " + failure);
        } else {
          lines.add("Could not " + failure);
        }
      }
    }
    if (leftExpired) {
      lines.add("To remove the expired ones: furlong clean --expired");
    }
    if (!problems.isEmpty()) {
      lines.forEach(environment.out()::println);
    }
    problems.throwIfAny();
    return lines;
  }

  private void sweep(String name, Provider provider, List<LeaseJournal.Entry> open)
      throws IOException, InterruptedException {
    Owner owner = Owner.of(environment);
    Instant now = environment.pacer().now();
    List<LeaseJournal.Entry> claimed = new ArrayList<>();
    for (LeaseJournal.Entry entry : open) {
      try {
        journal.claim(entry, provider);
        claimed.add(entry);
      } catch (IOException e) {
        problems.add("lease " + entry.name() + " may still be billed: " + e.getMessage());
      }
    }
    List<Resource> leftovers = new ArrayList<>();
    for (Resource found :
        provider.find(Resource.LEASE, null).stream().filter(Resource::isLeased).toList()) {
      boolean ours = found.tag(Resource.OWNER).equals(owner.name());
      boolean fromHere = ours && found.tag(Resource.ORIGIN).equals(owner.origin());
      // The journal also knows leases that were made under another name, as before a rename.
      if (claimed.stream().anyMatch(entry -> entry.name().equals(found.tag(Resource.LEASE)))
          || (fromHere
              ? !batchIsLive.test(found.tag(Resource.BATCH))
              : (ours || anyExpired) && found.isExpired(now))) {
        leftovers.add(found);
      } else if (found.isMachine() && !fromHere) {
        lines.add(
            "Left alone: " + name + " " + found.describe() + ", " + standing(found, provider, now));
        leftExpired |= found.isExpired(now);
      }
    }
    if (!dryRun) {
      LeaseCleanup cleanup = new LeaseCleanup(provider, environment.pacer());
      cleanup.removeAll(leftovers);
      for (LeaseJournal.Entry entry : claimed) {
        cleanup.stopMachine(entry.name(), entry.settled());
        cleanup.removeRest(entry.name());
        journal.erase(entry);
      }
    }
    leftovers.forEach(
        gone -> lines.add((dryRun ? "Would remove " : "Removed ") + name + " " + gone.describe()));
  }

  /** Says whose the machine is, how old it is, what it has cost and whether it has expired. */
  private String standing(Resource machine, Provider provider, Instant now)
      throws IOException, InterruptedException {
    List<String> facts = new ArrayList<>(List.of("owned by " + machine.tag(Resource.OWNER)));
    Resource.Rental rental = machine.rental();
    if (rental != null) {
      Duration age = Duration.between(rental.since(), now);
      Optional<Price> price =
          provider
              .price(rental.type(), rental.location())
              .or(() -> prices.machine(rental.type(), LocalDate.ofInstant(now, ZoneOffset.UTC)));
      facts.add(age.toHours() + " h " + age.toMinutesPart() + " min old");
      facts.add(
          price
              .map(known -> known.bill(age))
              .map(
                  bill ->
                      bill.amount().round(new MathContext(4)).toPlainString()
                          + " "
                          + bill.currency()
                          + " so far")
              .orElse("at an unknown price"));
    }
    facts.add(machine.isExpired(now) ? "expired" : "not yet expired");
    return String.join(", ", facts);
  }
}
