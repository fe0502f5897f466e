package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.suite.Claim;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.Tree;
import furlong.suite.WorkingCopy;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** An adversarial scenario of a suite. */
record ScenarioCase(Suite suite, Scenario scenario, Claim claim) implements Case {
  private static final String LEAF_PASS = "leaf_pass";

  /** The cases of the named fixtures that have one of the names. An empty list means all. */
  static List<Case> select(Suite suite, List<String> fixtures, List<String> names) {
    List<Fixture> among = suite.fixtures();
    if (!fixtures.isEmpty()) {
      among = fixtures.stream().distinct().map(name -> adversarial(suite, name)).toList();
    }
    List<Case> cases =
        suite.select(among, names, scenario -> scenario.claim() != null).stream()
            .<Case>map(each -> new ScenarioCase(suite, each, requireNonNull(each.claim())))
            .toList();
    if (cases.isEmpty()) {
      throw new BadInputException(
          "the suite has no adversarial cases; add a scenario with class = \"adversarial\" to scenarios.toml");
    }
    return cases;
  }

  private static Fixture adversarial(Suite suite, String name) {
    Fixture fixture = suite.fixture(name);
    if (!suite.isAdversarial(fixture)) {
      throw new BadInputException(
          "fixture \""
              + name
              + "\" has no adversarial cases; choose one that has, or time it with furlong run");
    }
    return fixture;
  }

  @Override
  public Fixture fixture() {
    return suite.fixture(scenario.fixture());
  }

  @Override
  public String name() {
    return scenario.name();
  }

  @Override
  public String where() {
    return scenario.where();
  }

  @Override
  public Collection<String> writeBase(Path directory) throws IOException, InterruptedException {
    Tree base = suite.tree(fixture());
    base.writeTo(directory);
    return base.files().keySet();
  }

  @Override
  public List<String> applyChange(Path directory) throws IOException, InterruptedException {
    Tree before = suite.tree(fixture());
    Tree.Changes changes = before.apply(scenario.edits()).changesSince(before);
    // The edits are made to the files on disk, because a selector's setup may have changed a
    // manifest that this case changes too.
    new WorkingCopy(directory).edit(scenario.edits());
    return Stream.concat(changes.deleted().stream(), changes.written().keySet().stream()).toList();
  }

  @Override
  public Case unchanged() {
    return new ScenarioCase(
        suite, Scenario.unedited(fixture(), Scenario.BASELINE), Claim.of(Claim.Expect.PASS));
  }

  /**
   * The fixture's {@code leaf_pass}, whether or not it was chosen. Without one, another harmless
   * case is taken, or else no edit at all.
   */
  @Override
  public Case harmless() {
    return select(suite, List.of(scenario.fixture()), List.of()).stream()
        .filter(each -> each.claim().expect() == Claim.Expect.PASS)
        .min(Comparator.comparing(each -> !each.name().equals(LEAF_PASS)))
        .orElse(unchanged());
  }
}
