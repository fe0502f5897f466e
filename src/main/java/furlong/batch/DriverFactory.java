package furlong.batch;

import furlong.model.Arm;
import furlong.model.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that the commands need of one driver. */
public interface DriverFactory {
  /**
   * Where {@code clean} looks for leftovers.
   *
   * @param suite as typed; its cloud arms name the regions
   * @param repo a GitHub repository
   * @param expired whether other owners' expired machines go too
   */
  record SweepRequest(
      @Nullable Path suite, @Nullable String repo, boolean expired, boolean dryRun) {}

  boolean serves(Machine machine);

  /** The arm at the price that it would be billed at today. */
  default Arm quote(Arm arm) throws IOException, InterruptedException {
    return arm;
  }

  /** Opens the one driver for all of the batch's arms that this factory serves. */
  Driver open(BatchContext batch);

  /**
   * Each thing that would stop the arm from running, with its remedy. Looking changes nothing and
   * uses no network.
   */
  List<String> missing(Arm arm) throws IOException, InterruptedException;

  /** Removes the leftovers that no journal knows of, and gives a line for each thing found. */
  List<String> sweep(SweepRequest request, Predicate<String> batchIsLive)
      throws IOException, InterruptedException;

  static DriverFactory serving(Arm arm, List<DriverFactory> all) {
    return all.stream().filter(factory -> factory.serves(arm.machine())).findFirst().orElseThrow();
  }
}
