package furlong.driver.github;

import furlong.engine.Attempt;
import furlong.engine.Capacity;
import furlong.engine.Status;
import furlong.model.Arm;
import java.io.IOException;
import java.util.List;

/** How a {@link GitHubDriver} starts its runs, and what it reads from them. */
public interface RunTrigger {
  /** Refuses what cannot work, and gives the commit that the work is based on. */
  String check(Connection to, List<Arm> arms) throws IOException, InterruptedException;

  List<Capacity> needs(Arm arm);

  boolean staysWarm(Arm arm);

  /** How many content-creating requests it takes to start these attempts. */
  int writesFor(Connection to, List<Attempt> round);

  void start(Connection to, Attempt attempt) throws IOException, InterruptedException;

  Status poll(Connection to, Attempt attempt) throws IOException, InterruptedException;

  /** Forgets the attempt's run, and removes what it alone used. */
  void release(Connection to, Attempt attempt) throws IOException, InterruptedException;

  /** Whether the batch's notes name something that outlives its runs and branches. */
  default boolean hasLeftovers() {
    return false;
  }

  default void removeLeftovers(Connection to) throws IOException, InterruptedException {}
}
