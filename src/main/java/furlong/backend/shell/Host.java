package furlong.backend.shell;

import furlong.backend.Attempt;
import furlong.backend.Capacity;
import furlong.observation.Problems;
import java.io.IOException;
import java.util.List;

/** The machine behind one arm, for the length of a batch. */
interface Host {
  /** Adds what would keep the batch's work from running here. */
  void check(Problems problems) throws IOException, InterruptedException;

  List<Capacity> needs();

  /** A session that is not yet open. */
  Session session(Attempt attempt, Timeline timeline);

  /** Removes what a process that died left of this attempt. */
  void recover(String key) throws IOException, InterruptedException;

  /** Gives up whatever is kept between attempts. */
  void close() throws IOException, InterruptedException;
}
