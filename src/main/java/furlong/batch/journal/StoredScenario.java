package furlong.batch.journal;

import furlong.suite.Scenario;
import java.util.List;

/** A scenario as its suite declared it. It has no claim, as no batch runs an adversarial case. */
public record StoredScenario(String where, String fixture, String name, List<StoredEdit> edits) {
  public static StoredScenario of(Scenario scenario) {
    return new StoredScenario(
        scenario.where(),
        scenario.fixture(),
        scenario.name(),
        scenario.edits().stream().map(StoredEdit::of).toList());
  }

  public Scenario toScenario() {
    return new Scenario(
        where, fixture, name, edits.stream().map(StoredEdit::toEdit).toList(), null);
  }
}
