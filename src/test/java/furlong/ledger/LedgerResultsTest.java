package furlong.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.observation.Cost;
import furlong.observation.Observation;
import furlong.observation.Results;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LedgerResultsTest {
  @Test
  void keepsRepositoriesCommandsAndWarmthApartButNotCommits() {
    List<Results> results =
        results(
            record(Repository.of("shop", "a", "1"), CommandId.ofText("make all"), null),
            record(
                Repository.of("shop", "a", "2"), CommandId.ofWords(List.of("make", "all")), null),
            record(Repository.of("blog", "b", "1"), CommandId.ofText("lint"), true));

    assertThat(results).extracting(batch -> batch.source().repo()).containsExactly("shop", "blog");
    assertThat(results.get(0).runs())
        .extracting(Observation::fixture)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("make all ["));
    assertThat(results.get(0).notes()).anyMatch(note -> note.contains("several commits"));
    assertThat(results.get(1).runs()).extracting(Observation::scenario).containsExactly("cold");
    assertThat(results.get(1).runs()).allMatch(run -> run.repeat() == 0 && run.cost() == null);
  }

  @Test
  void tellsTwoRepositoriesOfOneNameApart() {
    assertThat(
            results(
                record(Repository.of("shop", "a", "1"), CommandId.NONE, null),
                record(Repository.of("shop", "b", "1"), CommandId.NONE, null)))
        .hasSize(2);
  }

  @Test
  void aCostWithoutItsBasisIsNoCost() {
    Cost bare = new Cost(BigDecimal.ONE, "USD", null, BigDecimal.ONE, null, "minute", null, null);

    assertThat(new BatchAttempt("b", "k", 1, null, "", "", "", "", 0, Map.of(), null, bare).cost())
        .isNull();
  }

  private static TimingRecord record(
      Repository repository, CommandId command, @Nullable Boolean cold) {
    return new TimingRecord(
        null,
        "run",
        new Benchmark(command, repository, ProviderClass.NONE, cold, 1),
        Timing.builder("aws").build(),
        Extension.NONE);
  }

  private static List<Results> results(TimingRecord... records) {
    LedgerResults results = new LedgerResults();
    List.of(records).forEach(results);
    return results.finish();
  }
}
