package furlong.machines.scaffold;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.suite.Edit;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.support.input.Json;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes fixtures, scenarios and github arms as a suite's TOML. */
public final class SuiteText {
  private final StringBuilder text = new StringBuilder();

  private SuiteText(String comment) {
    text.append("# ").append(comment).append('\n');
  }

  /**
   * The text of fixtures.toml. A fixture's own edits are left out, because its vendored files have
   * them already.
   */
  public static String fixtures(List<Fixture> fixtures) {
    SuiteText file =
        new SuiteText(
            "Commands run with bash in fixtures/<name>. After an edit: furlong workflows --write");
    for (Fixture fixture : fixtures) {
      file.table("fixture")
          .put("name", fixture.name())
          .put("toolchain", fixture.toolchain().key())
          .put("upstream", fixture.upstream())
          .put("tag", fixture.tag())
          .put("commit", fixture.commit())
          .put("license", fixture.license())
          .put("install", fixture.install())
          .put("test", fixture.test())
          .raw("caches", fixture.caches().isEmpty() ? null : list(fixture.caches()));
    }
    return file.text.toString();
  }

  public static String scenarios(List<Scenario> scenarios) {
    SuiteText file =
        new SuiteText("The scripted diffs. Every fixture also has `baseline` and `cold`.");
    for (Scenario scenario : scenarios) {
      String edits =
          scenario.edits().stream()
              .map(edit -> "  { " + edit(edit) + " },\n")
              .collect(Collectors.joining());
      file.table("scenario")
          .put("fixture", scenario.fixture())
          .put("name", scenario.name())
          .raw("edits", "[\n" + edits + "]");
    }
    return file.text.toString();
  }

  public static String arms(List<Arm> arms) {
    SuiteText file =
        new SuiteText(
            "Each github arm here gets a workflow, as pricing.toml's default runners do.");
    for (Arm arm : arms) {
      Machine.GitHub runner = SuiteWorkflow.runner(arm);
      String labels = list(runner.labels());
      String group = runner.group();
      String env =
          arm.variant().env().entrySet().stream()
              .map(variable -> variable.getKey() + " = " + quote(variable.getValue()))
              .collect(Collectors.joining(", "));
      file.table("arm")
          .put("name", arm.name())
          .put("kind", runner.key())
          .raw(
              "runs_on",
              group == null ? labels : "{ group = " + quote(group) + ", labels = " + labels + " }")
          .raw("max_in_flight", runner.maxInFlight())
          .raw("env", env.isEmpty() ? null : "{ " + env + " }");
    }
    return file.text.toString();
  }

  private static String edit(Edit edit) {
    String path = quote(edit.path());
    if (edit instanceof Edit.Append append) {
      return "append = " + path + ", text = " + quote(append.text());
    } else if (edit instanceof Edit.Create create) {
      return "create = " + path + ", text = " + quote(create.text());
    } else if (edit instanceof Edit.Chmod chmod) {
      return "chmod = " + path + ", mode = " + quote(chmod.mode());
    } else if (edit instanceof Edit.Link link) {
      return "link = " + path + ", to = " + quote(link.to());
    } else if (edit instanceof Edit.Rename rename) {
      return "rename = " + path + ", to = " + quote(rename.to());
    } else if (edit instanceof Edit.Replace replace) {
      return "replace = "
          + path
          + ", find = "
          + quote(replace.find())
          + ", text = "
          + quote(replace.text());
    }
    return "delete = " + path;
  }

  private SuiteText table(String name) {
    text.append("\n[[").append(name).append("]]\n");
    return this;
  }

  private SuiteText put(String key, @Nullable String value) {
    return raw(key, value == null ? null : quote(value));
  }

  private SuiteText raw(String key, @Nullable Object value) {
    if (value != null) {
      text.append(key).append(" = ").append(value).append('\n');
    }
    return this;
  }

  private static String list(List<String> values) {
    return values.stream().map(SuiteText::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  /**
   * Quotes a string for TOML. JSON's escapes are all TOML's too, and TOML wants DEL escaped as
   * well.
   */
  private static String quote(String value) {
    return Json.MAPPER.getNodeFactory().textNode(value).toString().replace("\u007f", "\\u007f");
  }
}
