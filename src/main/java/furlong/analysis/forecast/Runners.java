package furlong.analysis.forecast;

import furlong.ledger.Filter;
import furlong.observation.Observation;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The runners that are known, by name and by labels. Prices in other currencies than the forecast's
 * are set aside.
 */
final class Runners {
  /** GitHub sells each version of Ubuntu on the same machines, at the same price. */
  private static final Map<Pattern, String> SAME_MACHINES =
      Map.of(
          Pattern.compile("ubuntu-\\d\\d\\.04"),
          "ubuntu-latest",
          Pattern.compile("ubuntu-\\d\\d\\.04-arm"),
          "ubuntu-24.04-arm");

  private final Map<List<String>, Runner> byLabels = new LinkedHashMap<>();
  private final Map<String, Runner> byName = new HashMap<>();

  Runners(List<Runner> known, @Nullable String currency) {
    for (Runner runner : known) {
      boolean usable =
          currency == null || runner.price() == null || runner.price().currency().equals(currency);
      Runner own = usable ? runner : new Runner(runner.name(), runner.labels(), null);
      byName.put(
          runner.name().toLowerCase(Locale.ROOT),
          byLabels.computeIfAbsent(Filter.names(runner.labels()), labels -> own));
    }
  }

  Collection<Runner> all() {
    return byLabels.values();
  }

  /** The runner of a job with these labels. */
  Runner of(List<String> labels) {
    List<String> key = Filter.names(labels);
    Runner known = byLabels.get(key);
    for (Map.Entry<Pattern, String> same : SAME_MACHINES.entrySet()) {
      if (known == null && key.size() == 1 && same.getKey().matcher(key.get(0)).matches()) {
        known = byLabels.get(List.of(same.getValue()));
      }
    }
    return known != null
        ? known
        : new Runner(key.isEmpty() ? Observation.UNKNOWN : String.join(",", key), key, null);
  }

  /** The runner behind an arm's name, which is its label unless arms.toml says otherwise. */
  Runner named(String arm) {
    Runner known = byName.get(arm.toLowerCase(Locale.ROOT));
    return known != null ? known : of(List.of(arm));
  }
}
