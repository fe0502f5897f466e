package furlong.batch.plan;

import furlong.suite.Fixture;
import furlong.suite.Scenario;
import java.util.Map;
import java.util.function.Function;

/** One scenario of one fixture. Its files are {@code suite.tree(fixture, scenario)}. */
public record Cell(Fixture fixture, Scenario scenario) implements Workload {
  @Override
  public String fixtureName() {
    return fixture.name();
  }

  @Override
  public String scenarioName() {
    return scenario.name();
  }

  @Override
  public Cell warmUp() {
    return new Cell(fixture, Scenario.unedited(fixture, Scenario.BASELINE));
  }

  @Override
  public <T> T match(
      Function<Cell, T> cell,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return cell.apply(this);
  }

  @Override
  public String label() {
    return fixtureName() + "/" + scenarioName();
  }

  @Override
  public Map<String, String> programs() {
    return fixture.programs();
  }
}
