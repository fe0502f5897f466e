package furlong.machines.shell;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.plan.Cell;
import furlong.model.Arm;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An arm on this machine. */
final class LocalHost implements Host {
  static final Capacity CAPACITY = new Capacity("this machine", 1);

  private final BatchContext context;
  private final Arm arm;

  private final LocalMachine machine;
  private boolean checked;

  LocalHost(BatchContext context, Arm arm, LocalMachine machine) {
    this.context = context;
    this.arm = arm;

    this.machine = machine;
  }

  /** The surroundings of an arm's commands, whose PATH may be the arm's own. */
  static Environment surroundings(Environment environment, Arm arm, Path directory) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.putAll(arm.variant().env());
    return new Environment(variables, directory, environment.streams(), environment.pacer());
  }

  @Override
  public void check(Problems problems) throws IOException, InterruptedException {
    checked = true;
    Environment environment = context.environment();
    for (Arm guest : context.work().arms()) {
      if (context.work().hostOf(guest).name().equals(arm.name())) {
        machine
            .facts()
            .refusal(guest.cpus())
            .ifPresent(why -> problems.add("arm " + guest.name(), why));
      }
    }
    for (Cell cell : context.work().task().cells()) {
      cell.fixture()
          .missingPrograms(surroundings(environment, arm, environment.directory()))
          .forEach(problems::add);
      cell.fixture().refusalHere(environment).ifPresent(problems::add);
    }
  }

  @Override
  public List<Capacity> needs() {
    return List.of(CAPACITY);
  }

  @Override
  public Session session(Attempt attempt, Timeline timeline) {
    return new LocalSession(context, attempt, machine, timeline);
  }

  @Override
  public void recover(String key) throws IOException, InterruptedException {
    machine.housekeep(Scripts.killAttempt(key), Map.of());
    machine.clearAbandoned();
  }

  /**
   * Kills what the batch left running, in two cases. A host that was never checked serves {@code
   * clean}, for a batch whose process is gone. And compared commands keep their daemons until the
   * batch ends, which is now.
   */
  @Override
  public void close() throws IOException, InterruptedException {
    if (!checked || context.work().task().keepsSetUp()) {
      machine.housekeep(Scripts.killBatch(context.id()), Map.of());
      machine.clearAbandoned();
    }
  }
}
