package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MachineFactsTest {
  @Test
  void aContainersLimitsBeatTheMachinesSize() {
    MachineFacts facts =
        MachineFacts.parse(
            """
            arch: x86_64
            model name\t: Example CPU @ 3.00GHz
            MemTotal:       65536 kB
            cores: 6
            allowed: 2-4,8-12:2
            quota: 150000
            period: 100000
            limit: 1048576
            """);

    assertThat(facts)
        .isEqualTo(
            new MachineFacts(
                "x86_64", "Example CPU @ 3.00GHz", 2, 1048576L, List.of(2, 3, 4, 8, 10, 12)));
    assertThat(facts.refusal(3)).isPresent();
  }

  @Test
  void withoutTasksetOnlyALimitIsRefused() {
    MachineFacts mac =
        MachineFacts.parse("arch: arm64\nmodel name: \nlimit: 1024\ncores: 8\nquota: max\n");

    assertThat(mac).isEqualTo(new MachineFacts("aarch64", null, 8, 1024L, List.of()));
    assertThat(mac.refusal(null)).isEmpty();
    assertThat(mac.refusal(1).orElseThrow()).contains("taskset");
  }

  @Property(seed = "6", tries = 100)
  void aLimitPicksThatManyOfTheAllowedCpus(
      @ForAll @Size(min = 4, max = 40) Set<@IntRange(max = 255) Integer> allowed,
      @ForAll @IntRange(min = 1, max = 4) int cpus) {
    String list = allowed.stream().map(String::valueOf).collect(Collectors.joining(","));
    List<String> words = MachineFacts.parse("allowed: " + list).limit(cpus, List.of("true"));

    assertThat(Stream.of(words.get(2).split(",")).map(Integer::valueOf))
        .hasSize(cpus)
        .doesNotHaveDuplicates()
        .isSubsetOf(allowed);
  }
}
