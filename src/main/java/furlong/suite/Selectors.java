package furlong.suite;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The selectors that selectors.toml files declare. */
public final class Selectors {
  private static final String FILE = "selectors.toml";

  private final Suite suite;
  private final Map<String, Selector> byName = new LinkedHashMap<>();

  private Selectors(Suite suite) {
    this.suite = suite;
  }

  /** The suite's own selectors. What is wrong with them goes to the problems. */
  public static Selectors read(Suite suite, Problems problems) throws IOException {
    Selectors selectors = new Selectors(suite);
    selectors.add(suite.location().read(FILE, problems));
    selectors.byName.values().forEach(selector -> selectors.checkFixtures(selector, problems));
    return selectors;
  }

  /**
   * The selectors of the suite, the config directory, the current directory and the given file. A
   * later one replaces an earlier one of the same name.
   */
  public static Selectors load(Suite suite, Environment environment, @Nullable Path given)
      throws IOException {
    Problems problems = new Problems();
    Selectors selectors = read(suite, problems);
    Path configured = environment.configDirectory().resolve(FILE);
    selectors.add(TomlFile.read(configured, configured.toString(), problems));
    selectors.add(TomlFile.read(environment.directory().resolve(FILE), FILE, problems));
    if (given != null && !Files.isRegularFile(environment.resolve(given))) {
      problems.add(
          given.toString(), "no such file; give --selectors a file with [[selector]] tables");
    } else if (given != null) {
      selectors.add(TomlFile.read(environment.resolve(given), given.toString(), problems));
    }
    problems.throwIfAny();
    return selectors;
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /**
   * The selector with this name. Its fixtures are checked only now, because a user's selector may
   * be meant for another suite.
   */
  public Selector named(String name) {
    Selector selector = find(name);
    Problems problems = new Problems();
    checkFixtures(selector, problems);
    problems.throwIfAny();
    return selector;
  }

  /** The selector's table that names no fixtures, or else its only one. */
  public Selector.Entry forRepository(String name) {
    List<Selector.Entry> entries = find(name).entries();
    return entries.stream()
        .filter(entry -> entry.fixtures().isEmpty() || entries.size() == 1)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "selector \""
                        + name
                        + "\" has a command for each fixture; give --command, or add a table without \"fixtures\""));
  }

  private Selector find(String name) {
    Selector selector = byName.get(name);
    if (selector == null) {
      throw new BadInputException(Names.unknown("selector", name, byName.keySet()));
    }
    return selector;
  }

  private void add(Section file) {
    Map<String, List<Selector.Entry>> entries = new LinkedHashMap<>();
    for (Section table : file.sections("selector")) {
      List<Selector.Entry> earlier =
          entries.computeIfAbsent(table.name("name"), name -> new ArrayList<>());
      Selector.Entry entry = entry(table);
      earlier.stream()
          .filter(
              other ->
                  other.fixtures().equals(entry.fixtures())
                      || !Collections.disjoint(other.fixtures(), entry.fixtures()))
          .forEach(
              other ->
                  table.problem(
                      "fixtures",
                      "this selector has an entry for one of these fixtures at "
                          + other.where()
                          + "; remove or rename one"));
      earlier.add(entry);
    }
    file.finish();
    entries.forEach((name, own) -> byName.put(name, new Selector(name, own)));
  }

  private static Selector.Entry entry(Section table) {
    Selector.Entry entry =
        new Selector.Entry(
            table.where(),
            table.strings("fixtures").stream().distinct().toList(),
            table.optionalString("description"),
            table.optionalString("version"),
            table.optionalString("setup"),
            table.optionalString("prime"),
            table.string("command"),
            FixturesFile.report(table));
    if (table.value("fixtures") != null && entry.fixtures().isEmpty()) {
      table.problem(
          "fixtures", "\"fixtures\" names no fixture; list those that the selector can run");
    }
    table.finish();
    return entry;
  }

  private void checkFixtures(Selector selector, Problems problems) {
    List<String> known =
        suite.fixtures().stream().filter(suite::isAdversarial).map(Fixture::name).toList();
    for (Selector.Entry entry : selector.entries()) {
      entry.fixtures().stream()
          .filter(name -> !known.contains(name))
          .forEach(
              name ->
                  problems.add(entry.where(), Names.unknown("adversarial fixture", name, known)));
    }
  }
}
