package furlong.race.copy;

/**
 * Why a job is not in the copies.
 *
 * @param reason completes "the job ..."
 * @param remedy how the user can bring it in; empty if there is no way
 */
record LeftOut(Kind kind, Remark reason, String remedy) {
  LeftOut(Kind kind, Remark reason) {
    this(kind, reason, "");
  }

  LeftOut(Kind kind, String reason) {
    this(kind, new Remark(reason, ""));
  }

  /**
   * What a job's absence means for the jobs that need it. Each kind takes more of them along than
   * the one before.
   */
  enum Kind {
    /**
     * The event would skip the job, so those that need it run only if GitHub would still run them.
     */
    SKIPPED,
    /**
     * The job is of no use to the race. Those that need it run, unless they use its outputs or
     * artifacts.
     */
    BYPASSED,
    /** The job must not run, and neither must those that need it. */
    BLOCKED,
    /** The job failed its first run, which also fails the call of the workflow that it is in. */
    FAILED
  }
}
