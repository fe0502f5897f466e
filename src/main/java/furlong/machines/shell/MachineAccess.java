package furlong.machines.shell;

import furlong.model.Cost;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How one attempt comes by a remote machine, and gives it back. */
interface MachineAccess {
  /** Waits for the machine, and connects to it. */
  RemoteMachine obtain(Timeline timeline) throws IOException, InterruptedException;

  /** The kept copy of the checkout with this root on the machine. */
  Mirror mirror(Path checkout) throws IOException;

  /** Whether the machine ends with the attempt, so that nothing on it needs removing. */
  boolean isSingleUse();

  /** Ends the attempt's use of the machine, however far {@link #obtain} came. */
  void giveBack(Timeline timeline) throws IOException, InterruptedException;

  /** What the attempt cost, once the machine is given back. */
  @Nullable Cost cost(Timeline timeline);
}
