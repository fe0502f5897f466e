package furlong.batch;

import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.model.Arm;
import furlong.model.Figure;
import furlong.model.Measurement;
import furlong.suite.Arms;
import furlong.suite.SuiteLocation;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps secrets out of what a batch stores and sends, and finds them again when it resumes. */
final class BatchSecrets {
  /**
   * A secret must be this long to count as a token. A shorter one is taken for a test database's
   * password, which may go to another machine.
   */
  private static final int TOKEN_LENGTH = 16;

  private BatchSecrets() {}

  /** Refuses to hand a token to another machine, or one of Furlong's own to a batch. */
  static void checkNew(Work work, Environment environment) {
    Secrets secrets = work.secrets(environment);
    boolean remote = work.arms().stream().anyMatch(arm -> arm.machine().isRemote());
    for (String line : work.typedCommands()) {
      boolean token = line.length() - secrets.hide(line).length() + "***".length() >= TOKEN_LENGTH;
      if (Secrets.holdsCredential(line, environment) || (remote && token)) {
        throw new BadInputException(
            "the command's words hold one of your tokens, which would be sent to each arm; let the command read the variable itself");
      }
    }
  }

  /** Refuses to go on with a secret that the journal left out, and that is not at hand. */
  static void checkResumed(Work work) {
    Secrets.stillConcealed(work.toString())
        .ifPresent(
            variable -> {
              throw new BadInputException(
                  "this batch holds a secret, which its journal does not keep; "
                      + (variable.isEmpty()
                          ? "start a new batch, and let the command read it from a variable"
                          : "set " + variable + " and resume again"));
            });
  }

  /** The measurement without a secret in any text that came from a command. */
  static Measurement hiddenIn(Measurement run, Secrets secrets) {
    return run.with()
        .fixture(secrets.hide(run.fixture()))
        .figures(
            run.figures().stream()
                .map(
                    each ->
                        new Figure(
                            // Benchmarks have names such as token=word, so only known secrets are
                            // masked.
                            secrets.conceal(each.name()),
                            each.value(),
                            each.unit(),
                            each.moreIsBetter()))
                .toList())
        .note(run.note() == null ? null : secrets.hide(run.note()))
        .build();
  }

  /** The plan with the variables that its journal left out, as the files of arms have them now. */
  static Plan withArmsVariables(Plan plan, Environment environment) throws IOException {
    List<Arm> arms = new ArrayList<>();
    for (Arm arm : plan.work().arms()) {
      Map<String, String> stored = arm.variant().env();
      if (Secrets.stillConcealed(stored.toString()).isEmpty()) {
        arms.add(arm);
        continue;
      }
      Arms defined =
          Arms.load(SuiteLocation.restore(plan.work().suite(), environment), environment);
      // The arms of ab are named after their commands, so only their machine tells where they came
      // from.
      List<Map<String, String>> found =
          (plan.work().task().sharesOneMachine()
                  ? defined.all().stream()
                  : defined.find(arm.name()).stream())
              .filter(each -> each.machine().equals(arm.machine()))
              .map(each -> each.variant().env())
              .filter(env -> env.keySet().equals(stored.keySet()))
              .filter(
                  env ->
                      stored.entrySet().stream()
                          .allMatch(
                              old ->
                                  old.getValue().equals(env.get(old.getKey()))
                                      || Secrets.stillConcealed(old.getValue()).isPresent()))
              .distinct()
              .toList();
      arms.add(found.size() == 1 ? arm.withVariant(arm.variant().withEnv(found.get(0))) : arm);
    }
    return plan.on(arms);
  }
}
