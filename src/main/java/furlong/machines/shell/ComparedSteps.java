package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.BatchContext;
import furlong.batch.plan.ComparedCommands;
import furlong.git.Checkout;
import furlong.git.CheckoutFiles;
import furlong.git.CheckoutPaths;
import furlong.git.CommitCopy;
import furlong.model.Arm;
import furlong.model.Variant;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Exit;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The steps of commands that are compared. Each arm that has a commit runs in a copy of that
 * commit.
 */
final class ComparedSteps implements Steps {

  private final BatchContext context;
  private final ComparedCommands commands;
  private final Map<String, Checkout> copies = new HashMap<>();
  private String subdirectory = "";
  private @Nullable CheckoutPaths checkoutPaths;

  ComparedSteps(BatchContext context, ComparedCommands commands) {
    this.context = context;
    this.commands = commands;
  }

  /**
   * Makes all the copies before the first attempt, so that the user can go on working in the
   * checkout.
   */
  @Override
  public void prepare() throws IOException, InterruptedException {
    List<Arm> arms =
        context.work().arms().stream().filter(arm -> arm.variant().commit() != null).toList();
    if (arms.isEmpty()) {
      return;
    }
    Path directory = Path.of(commands.directory());
    Checkout source = CheckoutFiles.require(directory, context.environment());
    subdirectory = source.prefix(directory);
    // Another machine gets none of the user's variables.
    checkoutPaths =
        arms.get(0).machine().isRemote()
            ? null
            : new CheckoutPaths(
                source.root(),
                LocalHost.surroundings(context.environment(), arms.get(0), directory));
    Path all = context.scratch().resolve("copies");
    Disk.remove(all);
    Disk.privateDirectory(all);
    for (Arm arm : arms) {
      // All copies have paths of one length, so that none favours an arm. They keep the checkout's
      // name, because tools take a project's name from its directory.
      Path target =
          all.resolve(String.valueOf(100 + copies.size()))
              .resolve(String.valueOf(source.root().getFileName()));
      String commit = requireNonNull(arm.variant().commit());
      Checkout copy =
          commit.equals(Variant.WORKING_TREE)
              ? CommitCopy.ofWorkingTree(source, target)
              : CommitCopy.of(source, commit, target);
      if (!Files.isDirectory(target.resolve(subdirectory))) {
        throw new BadInputException(
            "arm "
                + arm.name()
                + " has no directory "
                + subdirectory
                + "; run ab from one that all the commits have");
      }
      copies.put(arm.name(), copy);
    }
  }

  @Override
  public Exit run(Context running) throws IOException, InterruptedException {
    OutputStream output =
        commands.showsOutput() ? context.environment().err() : running.log().get();
    return new ComparedAttempt(commands, this, running, output).run();
  }

  /** The directory on the session's machine in which the arm's commands run. */
  String place(Arm arm, Session session) throws IOException, InterruptedException {
    Checkout copy = copies.get(arm.name());
    return copy == null ? commands.directory() : session.keep(copy) + "/" + subdirectory;
  }

  /** Bash that points the variables which lead into the user's checkout at the arm's copy. */
  String pathsIntoCopy(Arm arm) {
    Checkout copy = copies.get(arm.name());
    return copy == null || checkoutPaths == null
        ? ""
        : checkoutPaths.variablesFor(copy.root()).entrySet().stream()
            .map(each -> "export " + each.getKey() + "=" + Words.quote(each.getValue()) + "; ")
            .collect(Collectors.joining());
  }
}
