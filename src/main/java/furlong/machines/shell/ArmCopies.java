package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.BatchContext;
import furlong.git.Checkout;
import furlong.git.CheckoutFiles;
import furlong.git.CommitCopy;
import furlong.model.Arm;
import furlong.model.Variant;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A copy of its commit for each arm that has one. All are made before the first attempt, so the
 * user can go on working in the checkout.
 */
final class ArmCopies {

  private final BatchContext context;
  private final Map<String, Checkout> byArm = new HashMap<>();
  private String subdirectory = "";

  ArmCopies(BatchContext context) {
    this.context = context;
  }

  void make() throws IOException, InterruptedException {
    List<Arm> arms =
        context.work().arms().stream().filter(arm -> arm.variant().commit() != null).toList();
    if (arms.isEmpty()) {
      return;
    }
    Path directory = Path.of(context.work().compared().orElseThrow().directory());
    Checkout source = CheckoutFiles.require(directory, context.environment());
    subdirectory = source.prefix(directory);
    Path all = context.scratch().resolve("copies");
    Disk.remove(all);
    Disk.privateDirectory(all);
    for (Arm arm : arms) {
      // Paths of one length favour no arm, and tools take a project's name from its directory.
      Path target =
          all.resolve(String.valueOf(100 + byArm.size()))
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
      byArm.put(arm.name(), copy);
    }
  }

  /** The directory on the session's machine in which the arm's commands run. */
  String place(Arm arm, Session session) throws IOException, InterruptedException {
    Checkout copy = byArm.get(arm.name());
    return copy == null
        ? context.work().compared().orElseThrow().directory()
        : session.keep(copy) + "/" + subdirectory;
  }
}
