package furlong.batch;

import furlong.batch.plan.Plan;
import furlong.git.Checkout;
import furlong.git.CheckoutFiles;
import furlong.git.FileNames;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/** The part of {@code --dry-run} that says what would leave this machine. */
final class SentFiles {
  private static final int MOST_ON_A_TERMINAL = 30;

  private SentFiles() {}

  static void print(Plan plan, Environment environment) throws IOException, InterruptedException {
    Optional<String> directory = CheckoutGuard.workingTreeOf(plan);
    if (directory.isEmpty()
        || plan.work().arms().stream().noneMatch(arm -> arm.machine().isRemote())) {
      return;
    }
    Checkout checkout = CheckoutFiles.require(Path.of(directory.get()), environment);
    Map<String, CheckoutFiles.Entry> files = new TreeMap<>(CheckoutFiles.scan(checkout).entries());
    PrintStream out = environment.out();
    out.println(
        "Each remote arm is sent git's history and these files of "
            + checkout.root()
            + ", "
            + FileUtils.byteCountToDisplaySize(
                files.values().stream().mapToLong(CheckoutFiles.Entry::size).sum())
            + " in all.");
    for (boolean tracked : List.of(false, true)) {
      List<String> names =
          files.entrySet().stream()
              .filter(file -> file.getValue().tracked() == tracked)
              .map(file -> FileNames.show(file.getKey()))
              .toList();
      if (names.isEmpty()) {
        continue;
      }
      out.println((tracked ? "Tracked (" : "Neither tracked nor ignored (") + names.size() + "):");
      int most = environment.streams().terminal().out() ? MOST_ON_A_TERMINAL : names.size();
      names.stream().limit(most).forEach(name -> out.println("  " + name));
      if (names.size() > most) {
        out.println("  ...and " + (names.size() - most) + " more; a pipe or a file gets them all");
      }
    }
  }
}
