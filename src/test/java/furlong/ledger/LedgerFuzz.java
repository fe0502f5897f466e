package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.Summarizer;
import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.support.input.BadInputException;
import furlong.support.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Whatever the bytes, the answer is records or a refusal. With JAZZER_FUZZ=1 these search;
 * otherwise they replay the saved inputs.
 */
class LedgerFuzz {
  @FuzzTest(maxDuration = "40s")
  void readsAStoreOrRefusesIt(byte[] store) throws Exception {
    List<Measurement> records;
    try {
      records = ReaderPropertiesTest.read(store, 1 << 16, warning -> {});
    } catch (BadInputException refused) {
      assertThat(refused.getMessage()).matches("(?s)store:\\d+: .+");
      return;
    }
    Summarizer summarizer = new Summarizer(Filter.of("", Instant.EPOCH, List.of(), ""));
    records.forEach(summarizer);
    assertThat(summarizer.finish().groups().stream().mapToInt(GroupSummary::observations).sum())
        .isEqualTo(records.size());
    NewestRecords newest = new NewestRecords(null, Instant.EPOCH);
    records.forEach(newest);
    assertThat(LedgerResults.of(newest.finish().records(), List.of()).isEmpty())
        .isEqualTo(records.isEmpty());
  }

  @FuzzTest(maxDuration = "10s")
  void readsADurationOrRefusesIt(byte[] text) {
    Durations.parse(new String(text, UTF_8))
        .filter(duration -> duration.compareTo(Duration.ZERO) > 0)
        .ifPresent(
            duration -> assertThat(Durations.parse(Durations.format(duration))).contains(duration));
  }
}
