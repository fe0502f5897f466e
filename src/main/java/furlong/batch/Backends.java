package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.backend.Attempt;
import furlong.backend.Backend;
import furlong.backend.Capacity;
import furlong.suite.Arm;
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

/** The backend of each arm of a batch. Arms of one kind share one. */
public final class Backends {
  private final Map<Backend, List<Arm>> arms = new LinkedHashMap<>();
  private final Map<String, Backend> byArm = new HashMap<>();

  public Backends(List<Arm> all, Function<Arm, Backend> backendOf) {
    for (Arm arm : all) {
      Backend backend = backendOf.apply(arm);
      byArm.put(arm.name(), backend);
      arms.computeIfAbsent(backend, none -> new ArrayList<>()).add(arm);
    }
  }

  /**
   * Has each backend refuse what cannot work, and gives the base commit if one of them knows it.
   */
  public Optional<String> check() throws IOException, InterruptedException {
    Optional<String> commit = Optional.empty();
    for (Map.Entry<Backend, List<Arm>> backend : arms.entrySet()) {
      Optional<String> found = backend.getKey().check(backend.getValue());
      commit = commit.isPresent() ? commit : found;
    }
    return commit;
  }

  Backend of(Arm arm) {
    return requireNonNull(byArm.get(arm.name()));
  }

  Set<Backend> all() {
    return arms.keySet();
  }

  List<Capacity> needs(Arm arm) {
    return of(arm).needs(arm);
  }

  /** How long until every backend can start its part of the round. */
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
