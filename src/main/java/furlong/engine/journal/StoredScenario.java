package furlong.engine.journal;

import furlong.suite.Claim;
import furlong.suite.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario as its suite declared it when the batch was planned. */
public record StoredScenario(
    String where,
    String fixture,
    String name,
    List<StoredEdit> edits,
    @Nullable StoredClaim claim) {

  /** What a test selector must do with an adversarial case. */
  public record StoredClaim(
      String expect,
      @Nullable String breaks,
      @Nullable String why,
      boolean limit,
      @Nullable String explanation) {
    static StoredClaim of(Claim claim) {
      return new StoredClaim(
          claim.expect().key(), claim.breaks(), claim.why(), claim.limit(), claim.explanation());
    }

    Claim toClaim() {
      return new Claim(
          Spellings.find(Claim.Expect.values(), Claim.Expect::key, expect),
          breaks,
          why,
          limit,
          explanation);
    }
  }

  public static StoredScenario of(Scenario scenario) {
    Claim claim = scenario.claim();
    return new StoredScenario(
        scenario.where(),
        scenario.fixture(),
        scenario.name(),
        scenario.edits().stream().map(StoredEdit::of).toList(),
        claim == null ? null : StoredClaim.of(claim));
  }

  public Scenario toScenario() {
    return new Scenario(
        where,
        fixture,
        name,
        edits.stream().map(StoredEdit::toEdit).toList(),
        claim == null ? null : claim.toClaim());
  }
}
