package furlong.upkeep;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.Batch;
import furlong.batch.BatchRunner;
import furlong.batch.Continuation;
import furlong.batch.CostOptions;
import furlong.batch.LedgerRecorder;
import furlong.batch.ResultsOut;
import furlong.batch.Spending;
import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.model.Arm;
import furlong.output.FormatOption;
import furlong.race.RaceDrivers;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finishes a batch that was stopped or killed. */
@Command(
    name = "resume",
    description =
        "Finish an interrupted batch, or give an undecided ab more rounds. No finished attempt is repeated.",
    footerHeading = "%nExamples:%n",
    footer = {"  furlong resume", "  furlong resume 20270101-120000-3fa9c1 --max-usd 20"})
public final class ResumeCommand implements Action {
  @Parameters(
      arity = "0..1",
      paramLabel = "BATCH",
      description = "The batch's id. Default: the latest unfinished one.")
  private @Nullable String id;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the result file here instead.")
  private @Nullable Path out;

  @Mixin private CostOptions cost;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    return BatchRunner.conclude(resume(environment), format.output(), environment);
  }

  /** Runs what the batch has left to do. There is no result if it had finished already. */
  private Optional<BatchRunner.Ended> resume(Environment environment)
      throws IOException, InterruptedException {
    CostLimit maxCost = cost.limit();
    String chosen = choose(environment);
    try (Batch batch =
        Batch.open(environment, chosen)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "batch "
                            + chosen
                            + " is running in another process; wait for it, or stop that one first"))) {
      if (Batch.isCompleted(environment, chosen) && out == null && !continues(batch)) {
        environment
            .err()
            .println(
                "Batch "
                    + chosen
                    + " is finished already. Results: "
                    + requireNonNullElse(batch.plan().out(), ResultsOut.ownCopy(batch).toString()));
        return Optional.empty();
      }
      checkWanted(batch, environment);
      batch.recallSecrets(environment);
      String file =
          out == null ? batch.plan().out() : environment.resolve(out).normalize().toString();
      if (file != null) {
        ResultsOut.check(batch, Path.of(file));
      }
      if (out != null || maxCost != null) {
        CostLimit limit =
            Stream.of(batch.plan().maxCost(), maxCost)
                .filter(Objects::nonNull)
                .reduce(CostLimit::with)
                .orElse(null);
        Spending.checkLimit(batch.plan().work(), limit);
        batch.amend(file, limit);
      }
      BatchRunner.Ended ended =
          new BatchRunner(batch, null, RaceDrivers.all(environment), environment).run(null);
      Plan plan = batch.plan();
      if (plan.ledger() != null) {
        LedgerRecorder.summarize(plan, ended.results(), environment);
      }
      return Optional.of(ended);
    }
  }

  /**
   * Opens a finished batch for more rounds if it is undecided. One whose size the user fixed, or
   * that costs money, goes on only if it is named.
   */
  private boolean continues(Batch batch) throws IOException {
    Plan plan = batch.plan();
    boolean wanted =
        id != null
            || (plan.design().sequential() && plan.work().arms().stream().noneMatch(Arm::paid));
    return wanted && Continuation.begin(batch);
  }

  /**
   * Chooses the named batch; or else the latest unfinished one, preferring one that is not running;
   * or else the latest.
   */
  private String choose(Environment environment) throws IOException {
    List<String> ids = new ArrayList<>(Batch.ids(environment));
    Collections.reverse(ids);
    if (id != null) {
      if (!ids.contains(id)) {
        throw new BadInputException(Names.unknown("batch", id, ids));
      }
      return id;
    }
    if (ids.isEmpty()) {
      throw new BadInputException(
          "there is no batch to resume in "
              + environment.stateDirectory()
              + "; start one with `furlong run`");
    }
    List<String> unfinished = new ArrayList<>();
    for (String other : ids) {
      if (!Batch.isCompleted(environment, other)) {
        unfinished.add(other);
      }
    }
    Stream<String> idle = unfinished.stream().filter(other -> !Batch.isLive(environment, other));
    return Stream.of(idle, unfinished.stream(), ids.stream())
        .flatMap(some -> some)
        .findFirst()
        .orElseThrow();
  }

  /** A bare {@code resume} must not spend money on a batch that was given up for later ones. */
  private void checkWanted(Batch batch, Environment environment) throws IOException {
    List<String> ids = Batch.ids(environment);
    if (id == null
        && !batch.id().equals(ids.get(ids.size() - 1))
        && batch.plan().work().arms().stream().anyMatch(Arm::paid)) {
      throw new BadInputException(
          "the unfinished batch costs money, and others have run since; if you still want it: furlong resume "
              + batch.id());
    }
  }
}
