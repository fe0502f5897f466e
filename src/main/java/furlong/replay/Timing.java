package furlong.replay;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.Tariff;
import org.jspecify.annotations.Nullable;

/**
 * A past job under some assumptions, before it is given its place in a run.
 *
 * @param runs false if it is assumed away
 * @param movedTo absent where it keeps its runner
 * @param retimed whether its speed has been changed, which two changes must not both take credit
 *     for
 * @param parts how many such jobs run side by side in its place
 */
public record Timing(
    PastJob past,
    boolean runs,
    double queueSeconds,
    double seconds,
    @Nullable Tariff movedTo,
    boolean retimed,
    int parts) {
  static Timing asItRan(PastJob job) {
    return new Timing(job, true, job.queueSeconds(), job.seconds(), null, false, 1);
  }

  public Timing dropped() {
    return new Timing(past, false, 0, 0, movedTo, retimed, parts);
  }

  /** Shorter by this much, or by all its time if that is less. */
  public Timing less(double saved) {
    return new Timing(
        past, runs, queueSeconds, Math.max(0, seconds - saved), movedTo, retimed, parts);
  }

  /** Split into jobs that share some of its seconds evenly, and each take all the rest. */
  public Timing split(int into, double shared) {
    return new Timing(
        past,
        runs,
        queueSeconds,
        less(shared - shared / into).seconds,
        movedTo,
        retimed,
        parts * into);
  }

  /** Its time less its set-up. */
  public double workSeconds() {
    return Math.max(0, seconds - past.setUpSeconds());
  }

  public Timing queuedFor(double queue) {
    return runs ? new Timing(past, true, queue, seconds, movedTo, retimed, parts) : this;
  }

  /** On another runner or, without one, on its own, where its time is multiplied by a factor. */
  public Timing on(@Nullable Tariff runner, double timeFactor) {
    return retimed
        ? this
        : new Timing(past, runs, queueSeconds, seconds * timeFactor, runner, true, parts);
  }

  /** The same, at the ratios that a race measured for its time and for its queue. */
  public Timing raced(RaceVerdict.Timed race, @Nullable Tariff runner, End end) {
    if (retimed) {
      return this;
    }
    Timing moved = on(runner, race.running().at(end));
    return moved.queuedFor(
        Math.max(0, (queueSeconds + seconds) * race.waiting().at(end) - moved.seconds()));
  }
}
