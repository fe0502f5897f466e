package furlong.suite;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads fixtures.toml. */
final class FixturesFile {
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{7,40}");
  static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private FixturesFile() {}

  static Map<String, Fixture> read(Section file, EditReader edits) {
    Map<String, Fixture> fixtures = new LinkedHashMap<>();
    for (Section entry : file.sections("fixture")) {
      Fixture fixture = fixture(entry, edits);
      Fixture earlier =
          fixture.name().isBlank() ? null : fixtures.putIfAbsent(fixture.name(), fixture);
      if (earlier != null) {
        entry.problem(
            "name",
            "fixture \""
                + fixture.name()
                + "\" is already defined at "
                + earlier.where()
                + "; rename one");
      }
    }
    file.finish();
    return fixtures;
  }

  /** Reads the {@code report} of a fixture or a selector. */
  static @Nullable TestReport report(Section owner) {
    Section report = owner.section("report");
    if (report == null) {
      return null;
    }
    report.require("format");
    TestReport.Format format =
        report.choice("format", List.of(TestReport.Format.values()), TestReport.Format::key);
    String path = report.string("path").replaceFirst("^(\\./)+", "");
    if (!path.isBlank()) {
      Editor.pathProblem(path).ifPresent(problem -> report.problem("path", problem));
    }
    report.finish();
    return new TestReport(requireNonNullElse(format, TestReport.Format.JUNIT), path);
  }

  private static Fixture fixture(Section entry, EditReader edits) {
    Fixture fixture =
        new Fixture(
            entry.where(),
            entry.name("name"),
            requireNonNullElse(
                entry.choice("toolchain", List.of(Toolchain.values()), Toolchain::key),
                Toolchain.NONE),
            entry.optionalString("upstream"),
            entry.optionalString("tag"),
            commit(entry),
            entry.optionalString("license"),
            entry.optionalString("install"),
            entry.string("test"),
            entry.strings("caches"),
            edits.read(entry),
            unitCommand(entry, "only"),
            unitCommand(entry, "except"),
            report(entry));
    fixture.caches().stream()
        .filter(VARIABLE.asMatchPredicate().negate())
        .forEach(
            name ->
                entry.problem(
                    "caches",
                    "\""
                        + name
                        + "\" is not a variable's name; list names such as \"CCACHE_DIR\""));
    entry.finish();
    return fixture;
  }

  private static @Nullable String commit(Section entry) {
    String commit = entry.optionalString("commit");
    if (commit == null || commit.isEmpty()) {
      return null;
    }
    String id = commit.toLowerCase(Locale.ROOT);
    if (!COMMIT.matcher(id).matches()) {
      entry.problem(
          "commit", "\"" + commit + "\" is not a commit id; give its 40 hexadecimal digits");
    }
    return id;
  }

  private static @Nullable String unitCommand(Section entry, String key) {
    String command = entry.optionalString(key);
    if (command != null && !command.contains("{unit}")) {
      entry.problem(
          key, "\"" + key + "\" does not use {unit}; put it where the unit's name belongs");
    }
    return command;
  }
}
