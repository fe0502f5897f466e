package furlong.github.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.workflow.expression.Template;
import furlong.github.workflow.yaml.Yaml;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.OperatingSystem;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.util.List;
import java.util.stream.Collectors;

/** The runner that an arm's copy moves jobs to. */
public record Target(Machine.GitHub runner, OperatingSystem system) {
  /** Labels that tell no system are taken for Linux, as nearly all such runners are. */
  public static Target of(Arm arm) {
    Machine.GitHub runner = (Machine.GitHub) arm.kind();
    return new Target(runner, OperatingSystem.of(runner.labels()).orElse(OperatingSystem.LINUX));
  }

  /**
   * The job's new {@code runs-on}. Its matrix stays as it is, so that legs keep their names and
   * their conditions.
   */
  Yaml runsOn(WorkflowFile file, SurveyedJob job) {
    Yaml today = job.body().get("runs-on");
    List<RunsOn> moving = job.runners().stream().filter(leg -> leg.fits(system)).toList();
    if (moving.isEmpty()) {
      return today;
    }
    if (moving.size() == job.runners().size()) {
      return constant().map("", (key, scalar) -> scalar.with(Template.escape(scalar.text())));
    }
    if (today.items().size() != 1
        || !(today.items().get(0) instanceof Yaml.Scalar choice)
        || job.runners().stream().anyMatch(leg -> leg.json() == null || leg.json().isObject())) {
      throw new BadInputException(
          file.where(today)
              + ": job "
              + job.id()
              + " has legs for several operating systems, and a runs-on that cannot be changed for some alone;"
              + " make it one expression that gives labels, or choose other jobs with --job");
    }
    String current = Template.parse("", choice.text()).asOperand();
    boolean lists = moving.stream().anyMatch(leg -> requireNonNull(leg.json()).isArray());
    String subject = lists ? "join(" + current + ", ',')" : current;
    String test =
        moving.stream()
            .map(leg -> subject + " == " + Template.quote(String.join(",", leg.labels())))
            .distinct()
            .collect(Collectors.joining(" || ", "(", ")"));
    return Yaml.of("${{ " + test + " && " + operand() + " || " + current + " }}");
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
