package furlong.engine;

import furlong.suite.Fixture;
import furlong.suite.Scenario;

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
}
