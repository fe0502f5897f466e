package furlong.suite;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Fixtures, their scenarios and the arms, read and checked. */
public final class Suite {
  private final SuiteLocation location;
  private final Map<String, Fixture> fixtures;
  private final Map<String, Map<String, Scenario>> scenarios;
  private final Arms arms;
  private final Upstreams upstreams;
  private final Map<String, Tree> trees = new HashMap<>();

  private Suite(SuiteLocation location, Environment environment, Problems problems)
      throws IOException {
    this.location = location;
    Section fixturesFile = location.read(SuiteLocation.FIXTURES, problems);
    Section scenariosFile = location.read("scenarios.toml", problems);
    EditReader edits = new EditReader(scenariosFile.section("snippets"));
    this.fixtures = FixturesFile.read(fixturesFile, edits);
    this.scenarios = ScenariosFile.read(scenariosFile, edits, fixtures);
    this.arms = Arms.read(location, environment, problems);
    this.upstreams = new Upstreams(environment);
  }

  /** Reads a suite, and refuses it with all that is wrong in its files. */
  public static Suite load(SuiteLocation location, Environment environment) throws IOException {
    Problems problems = new Problems();
    Suite suite = read(location, environment, problems);
    problems.throwIfAny();
    return suite;
  }

  /** Reads as much as can be read, for a caller that has more problems to look for. */
  public static Suite read(SuiteLocation location, Environment environment, Problems problems)
      throws IOException {
    return new Suite(location, environment, problems);
  }

  public SuiteLocation location() {
    return location;
  }

  public Arms arms() {
    return arms;
  }

  public List<Fixture> fixtures() {
    return List.copyOf(fixtures.values());
  }

  public Fixture fixture(String name) {
    return named("fixture", name, fixtures);
  }

  /** The fixture's scenarios, {@code baseline} and {@code cold} first. */
  public List<Scenario> scenarios(Fixture fixture) {
    return List.copyOf(scenariosOf(fixture).values());
  }

  public Scenario scenario(Fixture fixture, String name) {
    return named("scenario of " + fixture.name(), name, scenariosOf(fixture));
  }

  /**
   * The scenarios of these fixtures that {@code wanted} accepts and that have one of the names, if
   * any are given.
   */
  public List<Scenario> select(
      List<Fixture> among, List<String> names, Predicate<Scenario> wanted) {
    List<Scenario> candidates =
        among.stream().flatMap(fixture -> scenarios(fixture).stream()).filter(wanted).toList();
    List<String> known = candidates.stream().map(Scenario::name).distinct().toList();
    Problems problems = new Problems();
    names.stream()
        .filter(name -> !known.contains(name))
        .forEach(name -> problems.add(Names.unknown("scenario", name, known)));
    problems.throwIfAny();
    return candidates.stream()
        .filter(scenario -> names.isEmpty() || names.contains(scenario.name()))
        .toList();
  }

  /** The named fixtures, or else all that runners can be raced on. */
  public List<Fixture> toRace(List<String> names) {
    Problems problems = new Problems();
    names.forEach(
        name ->
            problems.check(
                () -> {
                  if (isAdversarial(fixture(name))) {
                    problems.add(
                        "fixture \""
                            + name
                            + "\" is adversarial: it tests selectors, not runners; use `furlong corpus` or `furlong grade`");
                  }
                }));
    problems.throwIfAny();
    List<Fixture> chosen =
        names.isEmpty()
            ? fixtures().stream().filter(fixture -> !isAdversarial(fixture)).toList()
            : names.stream().distinct().map(this::fixture).toList();
    if (chosen.isEmpty()) {
      throw new BadInputException(
          "the suite has no fixture to race; add a [[fixture]] to fixtures.toml");
    }
    return chosen;
  }

  public boolean isAdversarial(Fixture fixture) {
    return scenarios(fixture).stream().anyMatch(scenario -> scenario.claim() != null);
  }

  /** Whether the fixture's files are in the suite itself. */
  public boolean isVendored(Fixture fixture) {
    return Files.isDirectory(directoryOf(fixture));
  }

  /** Whether {@link #tree} can answer without the network. */
  public boolean isAtHand(Fixture fixture) {
    return isVendored(fixture) || upstreams.isFetched(fixture);
  }

  /**
   * The fixture's files. Those of an upstream are fetched on first use, and get the fixture's own
   * edits.
   */
  public synchronized Tree tree(Fixture fixture) throws IOException, InterruptedException {
    Tree tree = trees.get(fixture.name());
    if (tree == null) {
      tree =
          isVendored(fixture)
              ? Tree.read(directoryOf(fixture)).apply(modesAndLinks(fixture))
              : upstreams.tree(fixture, location).apply(fixture.edits());
      trees.put(fixture.name(), tree);
    }
    return tree;
  }

  /**
   * The fixture's edits of modes and links. A vendored copy has its edits already, but the bundled
   * suite's jar keeps neither modes nor links.
   */
  private static List<Edit> modesAndLinks(Fixture fixture) {
    return fixture.edits().stream()
        .filter(
            edit ->
                fixture.upstream() == null
                    && (edit instanceof Edit.Chmod || edit instanceof Edit.Link))
        .toList();
  }

  /**
   * The fixture's files with the scenario's edits: the same bytes and modes for every arm and for
   * {@code apply}.
   */
  public Tree tree(Fixture fixture, Scenario scenario) throws IOException, InterruptedException {
    return tree(fixture).apply(scenario.edits());
  }

  /** Why a fixture's files cannot be had even with the network, if they cannot. */
  public Optional<String> sourceProblem(Fixture fixture) {
    return isVendored(fixture) ? Optional.empty() : Upstreams.problem(fixture);
  }

  /** Where the fixture's files are, if it is vendored. */
  public Path directoryOf(Fixture fixture) {
    return location.root().resolve("fixtures").resolve(fixture.name());
  }

  private Map<String, Scenario> scenariosOf(Fixture fixture) {
    return scenarios.getOrDefault(fixture.name(), Map.of());
  }

  private static <T> T named(String kind, String name, Map<String, T> known) {
    T found = known.get(name);
    if (found == null) {
      throw new BadInputException(Names.unknown(kind, name, known.keySet()));
    }
    return found;
  }
}
