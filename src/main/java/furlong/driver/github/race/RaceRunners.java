package furlong.driver.github.race;

import furlong.github.workflow.RunsOn;
import furlong.github.workflow.Target;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The arms that a race may name. */
public final class RaceRunners {
  private RaceRunners() {}

  /**
   * Known arms, and the labels of GitHub's and vendors' runners. Any other label must be declared,
   * since a misspelt one would only wait in the queue.
   */
  public static List<Arm> named(List<String> names, Arms known) {
    List<String> choices =
        known.all().stream()
            .filter(arm -> arm.kind() instanceof Machine.GitHub)
            .map(Arm::name)
            .toList();
    Map<String, Arm> arms = new LinkedHashMap<>();
    for (String name : names.stream().map(String::strip).filter(name -> !name.isEmpty()).toList()) {
      Arm arm =
          known
              .find(name)
              .or(() -> Optional.of(name).filter(RunsOn::isHosted).map(Arms::runner))
              .orElseThrow(
                  () ->
                      new BadInputException(
                          Names.unknown("arm", name, choices)
                              + " (For a runner of your own, add a github arm to arms.toml.)"));
      if (!(arm.kind() instanceof Machine.GitHub)) {
        throw new BadInputException(
            "arm \""
                + arm.name()
                + "\" is of kind "
                + arm.kind().key()
                + ", but a workflow runs only on github arms; to race a command there, use `furlong bench run`");
      }
      arms.putIfAbsent(arm.name().toLowerCase(Locale.ROOT), arm);
    }
    if (arms.values().stream().map(arm -> Target.of(arm).system()).distinct().count() > 1) {
      throw new BadInputException(
          "the arms run different operating systems, so no job could run on all of them; name arms of one");
    }
    return List.copyOf(arms.values());
  }
}
