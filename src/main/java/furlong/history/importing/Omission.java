package furlong.history.importing;

/** Why something was left out of the ledger. */
enum Omission {
  UNFINISHED("unfinished", "unfinished job"),
  SKIPPED("skipped", "skipped job"),
  CHECK_RUN("checkRuns", "check run"),
  CARRIED_OVER("carriedOver", "carried-over job"),
  UNTIMED("untimed", "untimed job"),
  FILTERED("filtered", "filtered-out job"),
  SKIPPED_RUN("skippedRuns", "skipped run"),
  UNFINISHED_RUN("unfinishedRuns", "unfinished run"),
  JOBLESS_RUN("runsWithoutJobs", "jobless run"),
  UNREADABLE_RUN("unreadableRuns", "unreadable run"),
  RACE_RUN("raceRuns", "race run");

  private final String key;
  private final String noun;

  Omission(String key, String noun) {
    this.key = key;
    this.noun = noun;
  }

  /** Its name in JSON. */
  String key() {
    return key;
  }

  String noun() {
    return noun;
  }
}
