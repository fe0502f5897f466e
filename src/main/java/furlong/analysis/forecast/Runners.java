package furlong.analysis.forecast;

import furlong.model.Filter;
import furlong.model.Measurement;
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

  private final Map<List<String>, PricedRunner> byLabels = new LinkedHashMap<>();
  private final Map<String, PricedRunner> byName = new HashMap<>();

  Runners(List<PricedRunner> known, @Nullable String currency) {
    for (PricedRunner runner : known) {
      boolean usable =
          currency == null || runner.price() == null || runner.price().currency().equals(currency);
      PricedRunner own = usable ? runner : new PricedRunner(runner.name(), runner.labels(), null);
      byName.put(
          runner.name().toLowerCase(Locale.ROOT),
          byLabels.computeIfAbsent(Filter.names(runner.labels()), labels -> own));
    }
  }

  Collection<PricedRunner> all() {
    return byLabels.values();
  }

  /** The runner of a job with these labels. */
  PricedRunner of(List<String> labels) {
    List<String> key = Filter.names(labels);
    PricedRunner known = byLabels.get(key);
    for (Map.Entry<Pattern, String> same : SAME_MACHINES.entrySet()) {
      if (known == null && key.size() == 1 && same.getKey().matcher(key.get(0)).matches()) {
        known = byLabels.get(List.of(same.getValue()));
      }
    }
    return known != null
        ? known
        : new PricedRunner(key.isEmpty() ? Measurement.UNKNOWN : String.join(",", key), key, null);
  }

  /** The runner behind an arm's name, which is its label unless arms.toml says otherwise. */
  PricedRunner named(String arm) {
    PricedRunner known = byName.get(arm.toLowerCase(Locale.ROOT));
    return known != null ? known : of(List.of(arm));
  }
}
