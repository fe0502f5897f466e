package furlong.race.copy;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.OperatingSystem;
import furlong.model.Price;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runner that an arm's copy moves jobs to.
 *
 * @param arm whether its architecture is Arm
 */
public record Target(Machine.GitHub runner, OperatingSystem system, boolean arm) {
  /** Labels that tell no system are taken for Linux, as nearly all such runners are. */
  public static Target of(Arm arm) {
    Machine.GitHub runner = arm.machine().runsOn().orElseThrow();
    Price price = arm.price();
    return new Target(
        runner,
        OperatingSystem.of(runner.labels()).orElse(OperatingSystem.LINUX),
        RunsOn.namesArm(runner.labels() + " " + (price == null ? "" : price.arch())));
  }

  String display() {
    return new RunsOn(Scope.EMPTY.evaluate(runsOn()).json()).display();
  }

  /** The {@code runs-on} of a job whose legs all move here. */
  Yaml runsOn() {
    return constant().map("", (key, scalar) -> scalar.with(Template.escape(scalar.text())));
  }

  /**
   * The {@code runs-on} of a job whose legs' systems only the run can tell. A leg for another
   * system cannot be removed beforehand, so it keeps its runner.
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
    return Yaml.of(
        "${{ "
            + foreign
            + " && "
            + current
            + " || "
            + KeptLegs.operand(runsOn()).orElseThrow()
            + " }}");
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
}
