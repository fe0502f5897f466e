package furlong.machines.github;

import furlong.batch.BatchContext;
import furlong.batch.plan.Cell;
import furlong.github.GitData;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.suite.Suite;
import furlong.suite.Tree;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which commit and branch an attempt at a cell runs on. */
final class CellBranches {
  private final BatchContext context;
  private final Map<Cell, Tree.Changes> changes = new HashMap<>();

  CellBranches(BatchContext context) {
    this.context = context;
  }

  /** What the scenario changes, with paths from the repository's root. */
  Tree.Changes changes(Cell cell) throws IOException, InterruptedException {
    Tree.Changes known = changes.get(cell);
    if (known == null) {
      Suite suite = context.suite().get();
      Tree.Changes inFixture =
          suite.tree(cell.fixture(), cell.scenario()).changesSince(suite.tree(cell.fixture()));
      String directory = SuiteWorkflow.directory(cell.fixture());
      SortedMap<String, Tree.Entry> written = new TreeMap<>();
      inFixture.written().forEach((path, file) -> written.put(directory + path, file));
      known =
          new Tree.Changes(written, inFixture.deleted().stream().map(directory::concat).toList());
      changes.put(cell, known);
    }
    return known;
  }

  /** How many writes the cell's commit still takes. */
  int writesForCommit(Branches branches, Cell cell) {
    Tree.Changes known = changes.get(cell);
    return known == null || branches.hasCommit(commitName(cell)) ? 0 : GitData.writesFor(known);
  }

  /**
   * The one commit of all the cell's rounds. Even an unedited cell needs one, since only a commit's
   * message can keep a new branch from setting off the repository's push workflows.
   */
  String commit(Branches branches, Cell cell, GitData.Commit base)
      throws IOException, InterruptedException {
    String name = commitName(cell);
    return branches.commit(name, base, changes(cell), "Benchmark " + name + " [skip ci]");
  }

  /**
   * The branch of the attempt's round, which its arms share. A run can restore nothing that a run
   * on another branch saved.
   */
  String branch(Cell cell, int round) {
    // Different cells can spell the same name, as a-b with c and a with b-c do.
    String plain = branch(cell, round, "");
    List<Cell> cells = context.work().task().cells();
    long alike =
        cells.stream().filter(other -> branch(other, round, "").equalsIgnoreCase(plain)).count();
    return alike > 1 ? branch(cell, round, "_" + cells.indexOf(cell)) : plain;
  }

  private String branch(Cell cell, int round, String mark) {
    return Branches.name(
        context.id(), cell.fixtureName() + "-" + cell.scenarioName() + mark + "-" + round);
  }

  private static String commitName(Cell cell) {
    return cell.scenario().edits().isEmpty()
        ? "the unedited fixtures"
        : cell.fixtureName() + "/" + cell.scenarioName();
  }
}
