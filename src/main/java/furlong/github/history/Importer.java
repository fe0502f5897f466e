package furlong.github.history;

import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.store.ledger.Ledger;
import furlong.store.ledger.LockedLedger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Adds jobs to a ledger, each once. It looks and writes under the ledger's lock, so that neither an
 * interruption nor a second import beside it can make a double.
 */
final class Importer {
  private final Ledger ledger;
  private final Tally tally;
  private final Map<Long, Set<Key>> byRun = new HashMap<>();
  private long position;

  private record Key(long job, int attempt) {}

  /** Reads the ledger, and so refuses a bad or unwritable one before anything is fetched. */
  Importer(Ledger ledger, Tally tally) throws IOException, InterruptedException {
    this.ledger = ledger;
    this.tally = tally;
    add(List.of());
  }

  /** How many jobs of a run the ledger has. */
  int count(long run) {
    return byRun.getOrDefault(run, Set.of()).size();
  }

  void add(List<FoundJob> jobs) throws IOException, InterruptedException {
    try (LockedLedger locked = ledger.lock()) {
      locked.read(
          position,
          record -> {
            ImportedJob job = record.job();
            if (job != null) {
              remember(job.run().id(), job.id(), job.run().attempt());
            }
          });
      List<Measurement> fresh = new ArrayList<>();
      for (FoundJob found : jobs) {
        Optional<Omission> omission = found.omission();
        if (omission.isPresent()) {
          tally.leaveOut(omission.get());
        } else if (remember(found.job().runId(), found.job().id(), found.job().attempt())) {
          fresh.add(found.measurement());
        } else {
          tally.known++;
        }
      }
      locked.append(fresh);
      tally.imported += fresh.size();
      position = locked.end();
    }
  }

  private boolean remember(long run, long job, int attempt) {
    return byRun.computeIfAbsent(run, none -> new HashSet<>(4)).add(new Key(job, attempt));
  }
}
