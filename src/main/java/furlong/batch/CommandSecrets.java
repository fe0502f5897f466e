package furlong.batch;

import furlong.batch.plan.Work;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.util.List;
import java.util.stream.Stream;

/** Refuses the batches that cannot run because a command holds a secret. */
final class CommandSecrets {
  /**
   * A secret must be this long to count as a token. A shorter one is taken for a test database's
   * password, which may go to another machine.
   */
  private static final int TOKEN_LENGTH = 16;

  private CommandSecrets() {}

  /** Refuses to hand a token to another machine, or one of Furlong's own to a batch. */
  static void checkNew(Work work, Environment environment) {
    Secrets secrets = Secrets.of(environment);
    boolean remote = work.arms().stream().anyMatch(arm -> arm.machine().isRemote());
    for (String word : words(work)) {
      boolean token = word.length() - secrets.hide(word).length() + "***".length() >= TOKEN_LENGTH;
      if (Secrets.holdsCredential(word, environment) || (remote && token)) {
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
                  "this batch's command holds a secret, which its journal does not keep; "
                      + (variable.isEmpty()
                          ? "start a new batch, and let the command read it from a variable"
                          : "set " + variable + " and resume again"));
            });
  }

  private static List<String> words(Work work) {
    return Stream.concat(
            work.task().typedCommands().stream(),
            work.arms().stream().flatMap(arm -> Stream.ofNullable(arm.variant().command())))
        .toList();
  }
}
