package furlong.compare.analysis;

/** What makes attempts comparable: the same work, in the same repository. */
public record CellName(String repo, String fixture, String scenario) {
  /** The scenario of a raced workflow as a whole. Its other scenarios are its jobs. */
  static final String WORKFLOW = "workflow";

  /** Whether the cell is a command in the user's checkout. */
  public boolean isCommand() {
    return scenario.equals("command");
  }

  CellName workflow() {
    return new CellName(repo, fixture, WORKFLOW);
  }
}
