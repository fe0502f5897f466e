package furlong.driver.cloud;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The providers by name, and the search for leftovers among them. */
public final class Clouds {
  static final String AWS = "aws";

  private Clouds() {}

  /** A provider and a region; without one, the provider's default. */
  private record Place(String provider, @Nullable String region) {}

  /** What to do about it, if no credentials for this arm's provider are in sight. */
  public static Optional<String> missingCredentials(Environment environment, Machine.Cloud kind) {
    if (kind.key().equals(AWS)) {
      return new AwsSources(environment).hasCredentials()
          ? Optional.empty()
          : Optional.of(AwsSources.NO_CREDENTIALS);
    }
    return environment.variable(HetznerApi.TOKEN).isPresent()
        ? Optional.empty()
        : Optional.of(HetznerApi.NO_TOKEN);
  }

  /**
   * Finds our leftovers by their tags wherever an arm or an open lease points, and removes them.
   * Ours are those of our owner that have expired, and those of this state directory whose batch is
   * not live.
   *
   * @return a line for each thing removed
   */
  public static List<String> sweep(
      Environment environment, List<Arm> arms, Predicate<String> batchIsLive, boolean dryRun)
      throws IOException, InterruptedException {
    LeaseJournal book = new LeaseJournal(environment);
    List<LeaseJournal.Entry> open =
        book.entries().stream()
            .filter(entry -> !entry.isHeld() && !batchIsLive.test(entry.batch()))
            .toList();
    Set<Place> places = new LinkedHashSet<>();
    open.forEach(entry -> places.add(new Place(entry.provider(), entry.region())));
    for (Arm arm : arms) {
      arm.machine()
          .lease()
          .filter(cloud -> missingCredentials(environment, cloud).isEmpty())
          .ifPresent(cloud -> places.add(new Place(cloud.key(), cloud.region())));
    }
    List<String> removed = new ArrayList<>();
    Set<Place> swept = new HashSet<>();
    Problems problems = new Problems();
    for (Place place : places) {
      try {
        Provider provider = connect(environment, place.provider(), place.region());
        Place exact = new Place(place.provider(), provider.region());
        if (swept.add(exact)) {
          List<LeaseJournal.Entry> here =
              open.stream()
                  .filter(entry -> exact.equals(new Place(entry.provider(), entry.region())))
                  .toList();
          sweep(environment, provider, here, batchIsLive, dryRun)
              .forEach(
                  gone ->
                      removed.add(
                          (dryRun ? "Would remove " : "Removed ")
                              + place.provider()
                              + " "
                              + gone.describe()));
        }
      } catch (IOException e) {
        String failure = "cannot look for leftovers at " + place.provider() + ": " + e.getMessage();
        if (open.stream().anyMatch(entry -> entry.provider().equals(place.provider()))) {
          problems.add(failure);
        } else {
          environment.err().println("warning: " + failure);
        }
      }
    }
    problems.throwIfAny();
    return removed;
  }

  static Provider connect(Environment environment, String provider, @Nullable String region)
      throws IOException {
    return provider.equals(AWS) ? Aws.connect(environment, region) : Hetzner.connect(environment);
  }

  static List<Resource> removeExpired(Environment environment, Provider provider, Owner owner)
      throws IOException, InterruptedException {
    Instant now = environment.pacer().now();
    List<Resource> expired = ours(provider, owner).filter(found -> found.isExpired(now)).toList();
    new LeaseCleanup(provider, environment.pacer()).removeAll(expired);
    LeaseJournal book = new LeaseJournal(environment);
    for (LeaseJournal.Entry entry : book.entries()) {
      if (expired.stream().anyMatch(gone -> gone.tag(Resource.LEASE).equals(entry.name()))) {
        book.erase(entry);
      }
    }
    return expired;
  }

  private static List<Resource> sweep(
      Environment environment,
      Provider provider,
      List<LeaseJournal.Entry> open,
      Predicate<String> batchIsLive,
      boolean dryRun)
      throws IOException, InterruptedException {
    Owner owner = Owner.of(environment);
    Instant now = environment.pacer().now();
    Set<Resource> leftovers = new LinkedHashSet<>();
    for (Resource found : ours(provider, owner).toList()) {
      boolean fromHere = found.tag(Resource.ORIGIN).equals(owner.origin());
      if (fromHere ? !batchIsLive.test(found.tag(Resource.BATCH)) : found.isExpired(now)) {
        leftovers.add(found);
      }
    }
    // The book also knows leases that were made under another owner's name, as before a rename.
    for (LeaseJournal.Entry entry : open) {
      leftovers.addAll(provider.find(Resource.LEASE, entry.name()));
    }
    if (!dryRun) {
      LeaseCleanup teardown = new LeaseCleanup(provider, environment.pacer());
      teardown.removeAll(List.copyOf(leftovers));
      for (LeaseJournal.Entry entry : open) {
        teardown.stopMachine(entry.name(), entry.settled());
        teardown.removeRest(entry.name());
        new LeaseJournal(environment).erase(entry);
      }
    }
    return List.copyOf(leftovers);
  }

  private static Stream<Resource> ours(Provider provider, Owner owner)
      throws IOException, InterruptedException {
    return provider.find(Resource.OWNER, owner.name()).stream()
        .filter(found -> found.tag(Resource.LEASE).matches("furlong-[a-z0-9-]+"));
  }
}
