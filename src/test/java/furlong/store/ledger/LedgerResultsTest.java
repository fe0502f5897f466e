package furlong.store.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.Results;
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
            record(RepositoryId.of("shop", "a", "1"), CommandId.ofText("make all"), null),
            record(
                RepositoryId.of("shop", "a", "2"), CommandId.ofWords(List.of("make", "all")), null),
            record(RepositoryId.of("blog", "b", "1"), CommandId.ofText("lint"), true));

    assertThat(results).extracting(batch -> batch.source().repo()).containsExactly("shop", "blog");
    assertThat(results.get(0).runs())
        .extracting(Measurement::fixture)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("make all ["));
    assertThat(results.get(0).notes()).anyMatch(note -> note.contains("several commits"));
    assertThat(results.get(1).runs()).extracting(Measurement::scenario).containsExactly("cold");
    assertThat(results.get(1).runs()).allMatch(run -> run.repeat() == 0 && run.cost() == null);
  }

  @Test
  void tellsTwoRepositoriesOfOneNameApart() {
    assertThat(
            results(
                record(RepositoryId.of("shop", "a", "1"), CommandId.NONE, null),
                record(RepositoryId.of("shop", "b", "1"), CommandId.NONE, null)))
        .hasSize(2);
  }

  @Test
  void aCostWithoutItsBasisIsNoCost() {
    Cost bare = new Cost(BigDecimal.ONE, "USD", null, BigDecimal.ONE, null, "minute", null, null);

    assertThat(new BatchAttempt("b", "k", 1, null, "", "", "", "", 0, Map.of(), null, bare).cost())
        .isNull();
  }

  private static TimingRecord record(
      RepositoryId repository, CommandId command, @Nullable Boolean cold) {
    return new TimingRecord(
        null,
        "run",
        new Subject(command, repository, ProviderClass.NONE, cold, 1),
        Timing.builder("aws").build(),
        Extension.NONE);
  }

  private static List<Results> results(TimingRecord... records) {
    LedgerResults results = new LedgerResults();
    List.of(records).forEach(results);
    return results.finish();
  }
}
