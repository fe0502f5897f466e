package furlong.batch;

import furlong.batch.plan.Plan;
import furlong.batch.plan.Task;
import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Question;
import furlong.compare.analysis.Stopping;
import furlong.model.Design;
import furlong.model.Results;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** More rounds for a batch that has finished with a question open. */
public final class Continuation {
  /** The most rounds of an open-ended batch, and how many more it may get when they are used up. */
  public static final int MOST_ROUNDS = 1000;

  private Continuation() {}

  /**
   * Opens a finished batch again if more rounds could settle something, and tells whether it did.
   */
  public static boolean begin(Batch batch) throws IOException {
    Optional<Plan> plan = planFor(batch);
    if (plan.isPresent()) {
      batch.reopen(plan.get());
    }
    return plan.isPresent();
  }

  /**
   * The plan under which the batch would go on. It is sequential, so its intervals pay for a look
   * after every round, whenever the user chose to stop or to continue.
   */
  static Optional<Plan> planFor(Batch batch) {
    Plan plan = batch.plan();
    Optional<Task> task = plan.work().task().continued();
    if (task.isEmpty()) {
      return Optional.empty();
    }
    Results results = batch.results(true);
    Analysis analysis = Analysis.of(List.of(results), Question.AS_DESIGNED);
    boolean undecided =
        analysis.gate().open() > 0
            || analysis.cells().stream()
                .flatMap(cell -> cell.comparisons(analysis.onCost()).stream())
                .anyMatch(each -> each.finding() == Finding.UNDECIDED && each.ratio() != null);

    int done = batch.roundsRun();
    int most = Math.max(plan.design().repeats(), (done / MOST_ROUNDS + 1) * MOST_ROUNDS);
    Design design = plan.design().withSequential(true).withRepeats(most);
    return undecided && !Stopping.of(design, List.of()).goingOn(results.runs()).isEmpty()
        ? Optional.of(plan.withDesign(design).withWork(plan.work().withTask(task.get())))
        : Optional.empty();
  }
}
