package furlong.workflow;

/** What a step or a command does. All but the last are named in {@code known-steps.yml}. */
public enum StepKind {
  HARMLESS,
  ROUTINE,
  FILTER,
  LOGIN,
  REPORT,
  PUBLISH,
  CLUSTER,
  SETUP,
  TEST,
  BUILD,
  OTHER;

  public boolean isWork() {
    return this == TEST || this == BUILD || this == OTHER;
  }

  boolean reachesOut() {
    return this == LOGIN || this == REPORT || this == PUBLISH || this == CLUSTER;
  }
}
