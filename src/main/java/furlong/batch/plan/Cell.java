package furlong.batch.plan;

import furlong.suite.Fixture;
import furlong.suite.Scenario;
import java.util.Map;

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
  public String label() {
    return fixtureName() + "/" + scenarioName();
  }

  @Override
  public Map<String, String> programs() {
    return fixture.programs();
  }
}
