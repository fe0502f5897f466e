package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.model.Arm;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The driver of each arm of a batch. Arms of one kind share one. */
final class Drivers {
  private final Map<Driver, List<Arm>> arms = new LinkedHashMap<>();
  private final Map<String, Driver> byArm = new HashMap<>();

  Drivers(List<Arm> all, Function<Arm, Driver> driverOf) {
    for (Arm arm : all) {
      Driver driver = driverOf.apply(arm);
      byArm.put(arm.name(), driver);
      arms.computeIfAbsent(driver, none -> new ArrayList<>()).add(arm);
    }
  }

  /** Has each driver refuse what cannot work, and gives the base commit if one of them knows it. */
  Optional<String> check() throws IOException, InterruptedException {
    Optional<String> commit = Optional.empty();
    for (Map.Entry<Driver, List<Arm>> driver : arms.entrySet()) {
      Optional<String> found = driver.getKey().check(driver.getValue());
      commit = commit.isPresent() ? commit : found;
    }
    return commit;
  }

  Driver of(Arm arm) {
    return requireNonNull(byArm.get(arm.name()));
  }

  Set<Driver> all() {
    return arms.keySet();
  }

  List<Capacity> needs(Arm arm) {
    return of(arm).needs(arm);
  }

  /** How long until every driver can start its part of the round. */
  Duration readyIn(List<Attempt> round) {
    return round.stream()
        .collect(Collectors.groupingBy(attempt -> of(attempt.arm())))
        .entrySet()
        .stream()
        .map(part -> part.getKey().readyIn(part.getValue()))
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }
}
