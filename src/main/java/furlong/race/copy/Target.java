package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.OperatingSystem;
import furlong.support.input.Json;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runner that an arm's copy moves jobs to. */
public record Target(Machine.GitHub runner, OperatingSystem system) {
  /** Labels that tell no system are taken for Linux, as nearly all such runners are. */
  public static Target of(Arm arm) {
    Machine.GitHub runner = arm.machine().runsOn().orElseThrow();
    return new Target(runner, OperatingSystem.of(runner.labels()).orElse(OperatingSystem.LINUX));
  }

  /** The {@code runs-on} of a job whose legs all move here. */
  Yaml runsOn() {
    return constant().map("", (key, scalar) -> scalar.with(Template.escape(scalar.text())));
  }

  /**
   * The same where only the run can tell a leg's system. A leg for another cannot be removed then,
   * and must not be measured here, so it keeps its runner.
   */
  Yaml runsOnUnlessForeign(Yaml.Scalar today) {
    String current = Template.parse("", today.text()).asOperand();
    String foreign =
        Stream.of(OperatingSystem.values())
            .filter(other -> other != system)
            .map(
                other ->
                    other == OperatingSystem.LINUX
                        ? "ubuntu"
                        : other.name().toLowerCase(Locale.ROOT))
            .map(word -> "contains(toJSON(" + current + "), '" + word + "')")
            .collect(Collectors.joining(" || ", "(", ")"));
    return Yaml.of("${{ " + foreign + " && " + current + " || " + operand() + " }}");
  }

  private Yaml constant() {
    Yaml labels =
        runner.labels().size() == 1 ? Yaml.of(runner.labels().get(0)) : Yaml.of(runner.labels());
    if (runner.group() == null) {
      return labels;
    }
    Yaml.Mapping group = Yaml.of("group", Yaml.of(runner.group()));
    return runner.labels().isEmpty() ? group : group.with("labels", labels);
  }

  private String operand() {
    if (runner.group() == null && runner.labels().size() == 1) {
      return Template.quote(runner.labels().get(0));
    }
    JsonNode json = Json.MAPPER.valueToTree(runner.labels());
    if (runner.group() != null) {
      ObjectNode group = Json.MAPPER.createObjectNode().put("group", runner.group());
      json = json.isEmpty() ? group : group.set("labels", json);
    }
    return "fromJSON(" + Template.quote(json.toString()) + ")";
  }
}
