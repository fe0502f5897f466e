package furlong.machines.shell;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Arm;
import furlong.model.Hardware;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a machine says about itself.
 *
 * @param cores how many a command can really use, given its affinity and its container's quota
 * @param cpuIds the CPUs that taskset may choose from; empty where there is no taskset
 */
record MachineFacts(
    String arch,
    @Nullable String cpuModel,
    int cores,
    @Nullable Long memoryBytes,
    List<Integer> cpuIds) {

  /** Prints {@code name: value} lines, on Linux and macOS. */
  static final String PROBE =
      """
      echo "arch: $HOSTTYPE"
      if [ -r /proc/meminfo ]; then
        grep -hs -m1 -E '^(model name|Model|MemTotal)' /proc/cpuinfo /proc/meminfo
        echo "cores: $(OMP_NUM_THREADS= OMP_THREAD_LIMIT= nproc)"
        allowed=$(LC_ALL=C taskset -cp $$ 2>/dev/null) && echo "allowed: ${allowed##* }"
        g=/sys/fs/cgroup
        { read -r quota period <$g/cpu.max ||
          { read -r quota <$g/cpu/cpu.cfs_quota_us; read -r period <$g/cpu/cpu.cfs_period_us; }
          read -r limit <$g/memory.max || read -r limit <$g/memory/memory.limit_in_bytes
        } 2>/dev/null
        printf 'quota: %s\\nperiod: %s\\nlimit: %s\\n' "$quota" "$period" "$limit"
      else
        echo "model name: $(sysctl -n machdep.cpu.brand_string 2>/dev/null)"
        echo "limit: $(sysctl -n hw.memsize 2>/dev/null)"
        echo "cores: $(getconf _NPROCESSORS_ONLN)"
      fi
      """;

  private static final Pattern NUMBER = Pattern.compile("(\\d{1,18})( kB)?");

  static MachineFacts parse(String probed) {
    Map<String, String> said = new HashMap<>();
    for (String line : probed.lines().toList()) {
      String[] parts = line.split(":", 2);
      if (parts.length == 2 && !parts[1].isBlank()) {
        said.put(parts[0].strip(), parts[1].strip());
      }
    }
    long cores = requireNonNullElse(number(said.get("cores")), 1L);
    Long quota = number(said.get("quota"));
    Long period = number(said.get("period"));
    if (quota != null && period != null) {
      cores = Math.min(cores, (quota + period - 1) / period);
    }
    Long memory = number(said.get("MemTotal"));
    Long limit = number(said.get("limit"));
    if (limit != null && (memory == null || limit < memory)) {
      memory = limit;
    }
    String arch = said.getOrDefault("arch", Measurement.UNKNOWN);
    return new MachineFacts(
        arch.equals("arm64") ? "aarch64" : arch,
        said.getOrDefault("model name", said.get("Model")),
        (int) cores,
        memory,
        cpuIds(said.get("allowed")));
  }

  /** Why commands cannot be held to this many CPUs, if they cannot. */
  Optional<String> refusal(@Nullable Integer cpus) {
    if (cpus == null) {
      return Optional.empty();
    }
    if (cpuIds.isEmpty()) {
      return Optional.of(
          "cpus cannot be enforced without taskset; install util-linux (Linux only) or remove cpus");
    }
    return cpus <= cores
        ? Optional.empty()
        : Optional.of("cpus = " + cpus + ", but only " + cores + " can be used there; lower it");
  }

  /** The words that run a program on only this many CPUs. */
  List<String> limit(@Nullable Integer cpus, List<String> words) {
    if (cpus == null) {
      return words;
    }
    String chosen =
        cpuIds.stream().limit(cpus).map(String::valueOf).collect(Collectors.joining(","));
    return Stream.concat(Stream.of("taskset", "-c", chosen), words.stream()).toList();
  }

  void describe(
      MeasurementBuilder measurement,
      Arm arm,
      @Nullable Integer cpus,
      @Nullable String type,
      boolean reused) {
    int used = requireNonNullElse(cpus, cores);
    measurement.arch(arch).hardware(new Hardware(cpuModel, used, memoryBytes, type, reused));
    if (arm.price() == null) {
      measurement.vcpus(used);
    }
  }

  private static @Nullable Long number(@Nullable String text) {
    Matcher number = NUMBER.matcher(requireNonNullElse(text, ""));
    if (!number.matches()) {
      return null;
    }
    return Long.parseLong(number.group(1)) * (number.group(2) == null ? 1 : 1024);
  }

  /** Reads a list such as {@code 0-3,8} or {@code 0-6:2}. */
  private static List<Integer> cpuIds(@Nullable String list) {
    List<Integer> ids = new ArrayList<>();
    for (String range : list == null ? new String[0] : list.split(",", -1)) {
      String[] parts = range.split("[-:]", -1);
      int last = Integer.parseInt(parts[Math.min(1, parts.length - 1)]);
      int stride = parts.length > 2 ? Integer.parseInt(parts[2]) : 1;
      for (int id = Integer.parseInt(parts[0]); id <= last; id += stride) {
        ids.add(id);
      }
    }
    return List.copyOf(ids);
  }
}
