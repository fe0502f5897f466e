package furlong.backend;

/** A workflow of the user's own, raced at one commit. */
public record UserWorkflow(String path) implements Workload {
  @Override
  public String fixtureName() {
    return path;
  }

  @Override
  public String scenarioName() {
    return "workflow";
  }
}
