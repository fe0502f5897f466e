package furlong.suite;

import furlong.support.input.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads scenarios.toml. */
final class ScenariosFile {
  private ScenariosFile() {}

  /** Each fixture's scenarios by name, beginning with the two that every fixture has. */
  static Map<String, Map<String, Scenario>> read(
      Section file, EditReader edits, Map<String, Fixture> fixtures) {
    Map<String, Map<String, Scenario>> all = new HashMap<>();
    for (Fixture fixture : fixtures.values()) {
      Map<String, Scenario> own = new LinkedHashMap<>();
      Stream.of(Scenario.BASELINE, Scenario.COLD)
          .forEach(name -> own.put(name, Scenario.unedited(fixture, name)));
      all.put(fixture.name(), own);
    }
    for (Section entry : file.sections("scenario")) {
      entry.require("edits");
      Scenario scenario =
          new Scenario(
              entry.where(),
              entry.string("fixture"),
              entry.name("name"),
              edits.read(entry),
              claim(entry));
      entry.finish();
      Map<String, Scenario> own = all.get(scenario.fixture());
      if (own != null) {
        add(entry, scenario, own);
      } else if (!scenario.fixture().isBlank() && !fixtures.isEmpty()) {
        entry.problem("fixture", Names.unknown("fixture", scenario.fixture(), fixtures.keySet()));
      }
    }
    file.finish();
    return all;
  }

  private static void add(Section entry, Scenario scenario, Map<String, Scenario> own) {
    String name = scenario.name();
    Scenario earlier = name.isBlank() ? null : own.putIfAbsent(name, scenario);
    if (name.equals(Scenario.BASELINE) || name.equals(Scenario.COLD)) {
      entry.problem(
          "name", "every fixture has the scenario \"" + name + "\" already; choose another name");
    } else if (earlier != null) {
      entry.problem(
          "name",
          "scenario \"" + name + "\" is already defined at " + earlier.where() + "; rename one");
    }
  }

  private static @Nullable Claim claim(Section entry) {
    entry.choice("class", List.of("adversarial"), name -> name);
    Claim.Expect expect = entry.choice("expect", List.of(Claim.Expect.values()), Claim.Expect::key);
    String breaks = entry.optionalString("breaks");
    String why = entry.optionalString("why");
    boolean limit = entry.flag("limit", false);
    String explanation = entry.optionalString("explanation");
    if (entry.value("class") == null) {
      Stream.of("expect", "breaks", "why", "limit")
          .filter(key -> entry.value(key) != null)
          .forEach(
              key ->
                  entry.problem(
                      key,
                      "\""
                          + key
                          + "\" belongs to an adversarial case; add class = \"adversarial\""));
      return null;
    }
    if (!entry.require("expect") || expect == null) {
      return null;
    }
    if (expect != Claim.Expect.FAIL && (breaks != null || limit)) {
      String key = breaks != null ? "breaks" : "limit";
      entry.problem(key, "\"" + key + "\" goes only with expect = \"fail\"; remove one of them");
    }
    if (breaks != null && breaks.isBlank()) {
      entry.problem(
          "breaks", "\"breaks\" is empty; name the unit, or remove the key if the build breaks");
    }
    if (expect == Claim.Expect.FULL && why == null) {
      entry.problem("expect", "expect = \"full\" needs its reason; add why = \"global\"");
    }
    return new Claim(expect, breaks, why, limit, explanation);
  }
}
