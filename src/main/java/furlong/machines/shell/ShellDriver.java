package furlong.machines.shell;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Driver;
import furlong.batch.Status;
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
  private final Steps steps;
  private final Map<String, Host> hosts = new LinkedHashMap<>();
  private final Map<String, AttemptThread> threads = new HashMap<>();
  private final Set<String> released = new HashSet<>();

  public ShellDriver(BatchContext context) {
    this.context = context;
    this.steps = Steps.of(context);
    this.localMachine = new LocalMachine(context.environment());
  }

  public static boolean serves(Machine machine) {
    return machine.runsOn().isEmpty();
  }

  @Override
  public Optional<String> check(List<Arm> arms) throws IOException, InterruptedException {
    Problems problems = new Problems();
    for (Arm arm : arms.stream().filter(this::hasOwnHost).toList()) {
      List<String> missing = Requirements.missingPrograms(context.environment(), arm);
      missing.forEach(what -> problems.add("arm " + arm.name(), what));
      if (missing.isEmpty()) {
        host(arm).check(problems);
      }
    }
    problems.throwIfAny();
    steps.prepare();
    return Optional.empty();
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    return host(arm).needs();
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return arm.machine().lease().isEmpty() && !context.work().task().keepsSetUp();
  }

  @Override
  public boolean reusesLease(Attempt attempt) {
    return host(attempt.arm()).keepsLease();
  }

  @Override
  public void start(Attempt attempt) {
    if (!threads.containsKey(attempt.key())) {
      AttemptThread thread = new AttemptThread(context, attempt, host(attempt.arm()), steps);
      threads.put(attempt.key(), thread);
      thread.start();
    }
  }

  /**
   * Finds only this process's own attempts. A measurement cannot outlive the process that was
   * timing it, so an earlier process's attempt is only cleared up.
   */
  @Override
  public boolean find(Attempt attempt) throws IOException, InterruptedException {
    if (threads.containsKey(attempt.key())) {
      return true;
    }
    release(attempt);
    return false;
  }

  @Override
  public Status poll(Attempt attempt) throws IOException, InterruptedException {
    AttemptThread thread = threads.get(attempt.key());
    Status status = thread == null ? new Status.Lost("it was interrupted") : thread.status();
    return status instanceof Status.Finished finished
        ? host(attempt.arm()).review(attempt, finished)
        : status;
  }

  @Override
  public void cancel(Attempt attempt) throws InterruptedException {
    AttemptThread thread = threads.get(attempt.key());
    if (thread != null) {
      thread.interrupt();
      thread.join();
    }
  }

  @Override
  public void release(Attempt attempt) throws IOException, InterruptedException {
    cancel(attempt);
    if (threads.remove(attempt.key()) == null && !released.contains(attempt.key())) {
      host(attempt.arm()).recover(attempt.key());
    }
    released.add(attempt.key());
  }

  @Override
  public void close() throws IOException, InterruptedException {
    threads.values().forEach(AttemptThread::interrupt);
    for (AttemptThread thread : threads.values()) {
      thread.join();
    }
    // Every machine is stopped before anything slow is waited for, and no failure spares the rest.
    Problems left = new Problems();
    List<Host> all =
        context.work().arms().stream()
            .filter(arm -> serves(arm.machine()))
            .map(this::host)
            .distinct()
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

  private boolean hasOwnHost(Arm arm) {
    return context.work().hostOf(arm).name().equals(arm.name());
  }

  private Host host(Arm arm) {
    Arm owner = context.work().hostOf(arm);
    return hosts.computeIfAbsent(owner.name(), name -> newHost(owner));
  }

  private Host newHost(Arm arm) {
    return arm.machine()
        .match(
            local -> new LocalHost(context, arm, localMachine),
            ssh -> new SshHost(context, arm, ssh),
            cloud -> new CloudHost(context, arm, cloud),
            runner -> {
              throw new IllegalArgumentException("a runner has no shell");
            });
  }
}
