package furlong.machines.cloud;

import furlong.support.time.Backoff;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Removes what a lease made, and confirms that it is gone. */
final class LeaseCleanup {
  private static final int PATIENCE_MINUTES = 10;

  private final Provider provider;
  private final Pacer pacer;

  LeaseCleanup(Provider provider, Pacer pacer) {
    this.provider = provider;
    this.pacer = pacer;
  }

  /**
   * Deletes the lease's machine, which ends the bill, and tells whether there was one. An empty
   * listing proves that there was none only after {@code settled}, because a request without an
   * answer may still take effect until then.
   */
  boolean stopMachine(String lease, Instant settled) throws IOException, InterruptedException {
    Set<String> seen = new HashSet<>();
    Set<String> asked = new HashSet<>();
    return Backoff.minutes(pacer, PATIENCE_MINUTES)
        .until(
            () -> {
              List<Resource> machines =
                  provider.find(Resource.LEASE, lease).stream()
                      .filter(Resource::isMachine)
                      .toList();
              for (Resource machine : machines) {
                seen.add(machine.id());
                if (!asked.contains(machine.id()) && provider.remove(machine)) {
                  asked.add(machine.id());
                }
              }
              boolean done =
                  machines.isEmpty() && (!seen.isEmpty() || !pacer.now().isBefore(settled));
              return done ? Optional.of(!seen.isEmpty()) : Optional.empty();
            })
        .orElseThrow(() -> stillThere(lease));
  }

  /**
   * Tries once to remove the lease's firewall and key. AWS allows that only when the machine has
   * shut down.
   */
  boolean tryRemoveRest(String lease) throws IOException, InterruptedException {
    List<Resource> left = provider.find(Resource.LEASE, lease);
    boolean accepted = true;
    for (Resource resource : left) {
      accepted &= provider.remove(resource);
    }
    return left.isEmpty() || (accepted && provider.find(Resource.LEASE, lease).isEmpty());
  }

  void removeRest(String lease) throws IOException, InterruptedException {
    Optional<Boolean> gone =
        Backoff.minutes(pacer, PATIENCE_MINUTES)
            .until(() -> tryRemoveRest(lease) ? Optional.of(true) : Optional.empty());
    if (gone.isEmpty()) {
      throw stillThere(lease);
    }
  }

  /** Removes the leases of these resources, all machines first. */
  void removeAll(List<Resource> resources) throws IOException, InterruptedException {
    List<String> leases =
        resources.stream().map(found -> found.tag(Resource.LEASE)).distinct().toList();
    for (String lease : leases) {
      stopMachine(lease, Instant.EPOCH);
    }
    for (String lease : leases) {
      removeRest(lease);
    }
  }

  private static IOException stillThere(String lease) {
    return new IOException(
        "lease " + lease + " is still there after 10 minutes; look in the provider's console");
  }
}
