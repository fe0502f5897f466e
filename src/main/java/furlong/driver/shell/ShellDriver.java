package furlong.driver.shell;

import furlong.engine.Attempt;
import furlong.engine.BatchContext;
import furlong.engine.Capacity;
import furlong.engine.Cell;
import furlong.engine.Driver;
import furlong.engine.Status;
import furlong.engine.UserWorkflow;
import furlong.engine.Workload;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The driver of local, SSH and cloud arms. Each attempt runs on a thread of its own. */
public final class ShellDriver implements Driver {
  private final BatchContext context;
  private final LocalMachine localMachine;
  private final Map<String, Host> hosts = new LinkedHashMap<>();
  private final Map<String, AttemptThread> trials = new HashMap<>();
  private final Set<String> released = new HashSet<>();

  public ShellDriver(BatchContext context) {
    this.context = context;
    this.localMachine = new LocalMachine(context.environment());
  }

  @Override
  public Optional<String> check(List<Arm> arms) throws IOException, InterruptedException {
    Problems problems = new Problems();
    for (Arm arm : arms) {
      List<String> missing = Requirements.missingPrograms(context.environment(), arm);
      missing.forEach(what -> problems.add("arm " + arm.name(), what));
      if (missing.isEmpty()) {
        host(arm).check(problems);
      }
    }
    problems.throwIfAny();
    for (Workload workload : context.work().workloads()) {
      if (workload instanceof Cell cell) {
        context.suite().get().tree(cell.fixture(), cell.scenario());
      } else if (workload instanceof UserWorkflow) {
        throw new BadInputException(
            "arm " + arms.get(0).name() + " cannot run a workflow; choose github arms");
      }
    }
    return Optional.empty();
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    return host(arm).needs();
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return !(arm.kind() instanceof Machine.Cloud);
  }

  @Override
  public void start(Attempt attempt) {
    if (!trials.containsKey(attempt.key())) {
      AttemptThread trial = new AttemptThread(context, attempt, host(attempt.arm()));
      trials.put(attempt.key(), trial);
      trial.start();
    }
  }

  /** A measurement cannot outlive the process that was timing it. */
  @Override
  public boolean find(Attempt attempt) throws IOException, InterruptedException {
    if (trials.containsKey(attempt.key())) {
      return true;
    }
    release(attempt);
    return false;
  }

  @Override
  public Status poll(Attempt attempt) {
    AttemptThread trial = trials.get(attempt.key());
    return trial == null ? new Status.Lost("it was interrupted") : trial.status();
  }

  @Override
  public void cancel(Attempt attempt) throws InterruptedException {
    AttemptThread trial = trials.get(attempt.key());
    if (trial != null) {
      trial.interrupt();
      trial.join();
    }
  }

  @Override
  public void release(Attempt attempt) throws IOException, InterruptedException {
    cancel(attempt);
    if (trials.remove(attempt.key()) == null && !released.contains(attempt.key())) {
      host(attempt.arm()).recover(attempt.key());
    }
    released.add(attempt.key());
  }

  @Override
  public void close() throws IOException, InterruptedException {
    trials.values().forEach(AttemptThread::interrupt);
    for (AttemptThread trial : trials.values()) {
      trial.join();
    }
    // Every machine is stopped before anything slow is waited for, and no failure spares the rest.
    Problems left = new Problems();
    List<Host> all =
        context.work().arms().stream()
            .filter(arm -> !(arm.kind() instanceof Machine.GitHub))
            .map(this::host)
            .toList();
    for (Host host : all) {
      tidy(host::stop, left);
    }
    for (Host host : all) {
      tidy(host::close, left);
    }
    left.throwIfAny();
  }

  private static void tidy(Timeline.Activity step, Problems left) throws InterruptedException {
    try {
      step.run();
    } catch (IOException | BadInputException e) {
      left.add(String.valueOf(e.getMessage()));
    }
  }

  private Host host(Arm arm) {
    return hosts.computeIfAbsent(arm.name(), name -> newHost(arm));
  }

  private Host newHost(Arm arm) {
    if (arm.kind() instanceof Machine.Local local) {
      return new LocalHost(context, arm, local, localMachine);
    }
    if (arm.kind() instanceof Machine.Ssh ssh) {
      return new SshHost(context, arm, ssh);
    }
    return new CloudHost(context, arm, (Machine.Cloud) arm.kind());
  }
}
