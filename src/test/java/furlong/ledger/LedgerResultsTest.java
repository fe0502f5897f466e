package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.BatchAttempt;
import furlong.model.CommandId;
import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.Results;
import furlong.model.Subject;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LedgerResultsTest {
  @Test
  void keepsRepositoriesCommandsAndWarmthApart() {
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
  void aCostWithoutItsBasisIsNoCost() throws IOException {
    Cost bare = new Cost(BigDecimal.ONE, "USD", null, BigDecimal.ONE, null, "minute", null, null);

    Measurement run =
        Subject.NONE
            .measurement(1)
            .attempt(new BatchAttempt("b", "k", null, ""))
            .cost(bare)
            .build();
    assertThat(new String(RecordCodec.line(run, null), UTF_8))
        .contains("batch")
        .doesNotContain("cost");
  }

  private static Measurement record(
      RepositoryId repository, CommandId command, @Nullable Boolean cold) {
    return new Subject(Subject.RUN, "aws", ProviderClass.NONE, "", command, repository, cold, 1)
        .measurement(0)
        .build();
  }

  private static List<Results> results(Measurement... records) {
    return LedgerResults.of(List.of(records), List.of());
  }
}
