package furlong.ledger;

import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.WorkflowRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The runs that an import described only after their jobs were in the store: jobs may be saved
 * without their runs, and 0.1.0 kept little of a run. A store's lines never change, and a further
 * line would count as a timing in crabbox, so these runs are kept in a file beside the store. Each
 * is written as the record of an empty job.
 */
final class LateRuns {
  private final Ledger ledger;

  LateRuns(Path store, Consumer<String> warn) {
    ledger = new Ledger(store.resolveSibling(store.getFileName() + ".late-runs"), warn);
  }

  Map<Long, WorkflowRun> byId() throws IOException, InterruptedException {
    Map<Long, WorkflowRun> runs = new HashMap<>();
    ledger.readAsStored(
        record -> {
          if (record.job() != null) {
            runs.put(record.job().run().id(), record.job().run());
          }
        });
    return runs;
  }

  int add(List<WorkflowRun> runs) throws IOException, InterruptedException {
    Map<Long, WorkflowRun> known = byId();
    List<Measurement> fresh =
        runs.stream()
            .filter(run -> !run.equals(known.get(run.id())))
            .map(
                run ->
                    new ImportedJob(0, "", List.of(), true, null, run)
                        .measurement(null, Instant.EPOCH, Instant.EPOCH)
                        .build())
            .toList();
    ledger.append(fresh);
    return fresh.size();
  }
}
