package furlong.machines.shell;

import furlong.batch.BatchContext;
import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.suite.Tree;
import furlong.support.process.Exit;
import java.io.IOException;

/** The steps of a suite's cells. */
record CellSteps(BatchContext batch, Cells cells) implements Steps {
  /** Builds each cell's files now, so that no attempt is timed fetching or editing them. */
  @Override
  public void prepare() throws IOException, InterruptedException {
    for (Cell cell : cells.cells()) {
      filesOf(cell);
    }
  }

  @Override
  public Exit run(Context running) throws IOException, InterruptedException {
    return new CellAttempt(running).run(filesOf(running.attempt().cell()));
  }

  private Tree filesOf(Cell cell) throws IOException, InterruptedException {
    return batch.suite().get().tree(cell.fixture(), cell.scenario());
  }
}
