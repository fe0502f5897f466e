package furlong.race.copy;

/**
 * Why a job is not in the copies.
 *
 * @param reason completes "the job ..."
 * @param remedy how the user can bring it in; empty if there is no way
 */
record LeftOut(Kind kind, String reason, String remedy) {
  LeftOut(Kind kind, String reason) {
    this(kind, reason, "");
  }

  /** What it means for the jobs that need it. The later, the more of them go too. */
  enum Kind {
    /** The event would skip it, and so they are as GitHub would have them. */
    SKIPPED,
    /** It is of no use to the race. They go on, unless they use what it makes. */
    BYPASSED,
    /** It must not run, and so neither do they. */
    BLOCKED,
    /** It failed, which counts against a whole workflow that holds it. */
    FAILED
  }
}
