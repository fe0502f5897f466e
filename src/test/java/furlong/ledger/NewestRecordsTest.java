package furlong.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.CommandId;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class NewestRecordsTest {
  @Test
  void pastItsLimitEachArmKeepsItsNewestAndARareArmAll() {
    NewestRecords newest = new NewestRecords(null, Instant.EPOCH.plus(Duration.ofDays(10)));
    int many = 2 * NewestRecords.MOST_RECORDS;
    for (int second = many; second > 0; second--) {
      newest.accept(
          Subject.of(Subject.RUN, second <= 7 ? "rare" : "usual", CommandId.NONE, RepositoryId.NONE)
              .measurement(0)
              .endedAt(Instant.ofEpochSecond(second))
              .build());
    }

    NewestRecords.Chosen chosen = newest.finish();

    int kept = NewestRecords.MOST_RECORDS / 2;
    assertThat(chosen.records().size()).isEqualTo(kept + 7);
    assertThat(chosen.records().get(kept - 1).endedAt())
        .isEqualTo(Instant.ofEpochSecond(many - kept + 1));
    assertThat(chosen.notes()).singleElement().asString().contains("each arm's newest");
  }
}
