package furlong.race;

import furlong.model.Arm;
import furlong.race.copy.Target;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.workflow.RunsOn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The arms that a race may name. */
final class RaceRunners {
  /** Each job on the runner that it has now. */
  static final Arm TODAY = Arms.runner("today");

  private RaceRunners() {}

  /**
   * The runners of a race: with {@code --edit}, the one that both arms share, and otherwise at
   * least two.
   */
  static List<Arm> of(RaceRequest request, Arms known) {
    List<Arm> arms = named(request.arms(), known);
    if (request.change() != null && arms.size() > 1) {
      throw new BadInputException(
          "--edit and --patch race a change instead of a runner; give --arms one runner for both sides, or none to keep today's");
    } else if (request.change() != null) {
      return arms.isEmpty() ? List.of(TODAY) : arms;
    } else if (arms.stream().allMatch(TODAY::equals)) {
      throw new BadInputException(
          "nothing to compare; name a runner, as in --arms ubuntu-24.04-arm, or a change with --edit or --patch");
    }
    return arms.size() == 1 ? List.of(TODAY, arms.get(0)) : arms;
  }

  /** The runner that an arm moves jobs to; empty for today's arm, which moves none. */
  static Optional<Target> target(Arm arm) {
    return arm.equals(TODAY) ? Optional.empty() : Optional.of(Target.of(arm));
  }

  /**
   * The arms of these names, which may be known arms or the labels of GitHub's and vendors'
   * runners. Any other label must be declared, since a misspelt one would only wait in the queue.
   */
  private static List<Arm> named(List<String> names, Arms known) {
    List<String> choices =
        known.all().stream()
            .filter(arm -> arm.machine().runsOn().isPresent())
            .map(Arm::name)
            .toList();
    Map<String, Arm> arms = new LinkedHashMap<>();
    for (String name : names.stream().map(String::strip).filter(name -> !name.isEmpty()).toList()) {
      Arm arm =
          Optional.of(TODAY)
              .filter(today -> name.equalsIgnoreCase(today.name()))
              .or(() -> known.find(name))
              .or(() -> Optional.of(name).filter(RunsOn::isHosted).map(known::pricedRunner))
              .orElseThrow(
                  () ->
                      new BadInputException(
                          Names.unknown("arm", name, choices)
                              + " (For a runner of your own, add a github arm to arms.toml.)"));
      if (arm.machine().runsOn().isEmpty()) {
        throw new BadInputException(
            "arm \""
                + arm.name()
                + "\" is of kind "
                + arm.machine().key()
                + ", but a workflow runs only on github arms; to race a command there, use `furlong bench run`");
      }
      arms.putIfAbsent(arm.name().toLowerCase(Locale.ROOT), arm);
    }
    if (arms.values().stream()
            .flatMap(arm -> target(arm).stream())
            .map(Target::system)
            .distinct()
            .count()
        > 1) {
      throw new BadInputException(
          "the arms run different operating systems, so no job could run on all of them; name arms of one");
    }
    return List.copyOf(arms.values());
  }
}
