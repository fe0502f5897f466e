package furlong.history.importing;

import static java.util.Objects.requireNonNull;

import furlong.ledger.Ledger;
import furlong.ledger.LockedLedger;
import furlong.ledger.SeenKeys;
import furlong.model.Measurement;
import furlong.model.RepositoryRules;
import furlong.model.WorkflowRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds jobs to a ledger, each once. It looks and writes under the ledger's lock, so that neither an
 * interruption nor a second import beside it can make a double.
 */
final class Importer {
  private final Ledger ledger;
  private final Tally tally;
  private final SeenKeys stored = new SeenKeys();
  private final Map<Long, Integer> jobsOfRun = new HashMap<>();
  private final Set<Long> undescribed = new HashSet<>();
  private final List<WorkflowRun> late = new ArrayList<>();
  private long position;
  private @Nullable RepositoryRules rules;

  /** Reads the ledger, and so refuses a bad or unwritable one before anything is fetched. */
  Importer(Ledger ledger, Tally tally) throws IOException, InterruptedException {
    this.ledger = ledger;
    this.tally = tally;
    add(List.of());
  }

  /** How many jobs of a run the ledger has. */
  int count(long run) {
    return jobsOfRun.getOrDefault(run, 0);
  }

  /** Whether the ledger has jobs that were stored without this run's description. */
  boolean lacksRun(long run) {
    return undescribed.contains(run);
  }

  /** Gives such jobs their run, at the next {@link #add}. */
  void describe(WorkflowRun run) {
    if (run.event() != null && undescribed.remove(run.id())) {
      late.add(run);
    }
  }

  /** Stores the repository's rules with the next job that is added. */
  void describe(RepositoryRules current) {
    rules = current;
  }

  void add(List<FoundJob> jobs) throws IOException, InterruptedException {
    try (LockedLedger locked = ledger.lock()) {
      locked.read(position, this::remember);
      List<Measurement> fresh = new ArrayList<>();
      for (FoundJob found : jobs) {
        Optional<Omission> omission = found.omission();
        if (omission.isPresent()) {
          tally.leaveOut(omission.get());
          continue;
        }
        Measurement record = found.measurement();
        if (remember(record)) {
          if (rules != null) {
            record = record.withJob(requireNonNull(record.job()).withRules(rules));
            rules = null;
          }

          fresh.add(record);
          tally.withoutRuns += found.run().isDescribed() ? 0 : 1;
        } else {
          tally.known++;
        }
      }
      locked.append(fresh);
      tally.imported += fresh.size();
      position = locked.end();
    }
    tally.described += ledger.describe(late);
    late.clear();
  }

  /** Whether it is a job, and a new one. */
  private boolean remember(Measurement record) {
    if (record.job() == null || !stored.add(record)) {
      return false;
    }
    WorkflowRun run = record.job().run();
    jobsOfRun.merge(run.id(), 1, Integer::sum);
    if (run.event() == null) {
      undescribed.add(run.id());
    }
    return true;
  }
}
