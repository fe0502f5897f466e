package furlong.batch.plan;

import java.util.List;
import java.util.function.Function;

/** The cells of a suite that a batch runs. */
public record Cells(List<Cell> cells) implements Task {
  public Cells {
    cells = List.copyOf(cells);
  }

  @Override
  public List<Workload> workloads() {
    return List.copyOf(cells);
  }

  @Override
  public <T> T match(
      Function<Cells, T> cells,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return cells.apply(this);
  }
}
