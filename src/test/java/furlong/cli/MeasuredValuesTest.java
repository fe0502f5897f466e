package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.journal.JournalFormatTest;
import furlong.ledger.Ledger;
import furlong.ledger.results.ResultFile;
import furlong.model.BatchAttempt;
import furlong.model.CommandId;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.model.Quantity;
import furlong.model.RepositoryId;
import furlong.model.Results;
import furlong.model.Subject;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is added to the model's lists of measured values must need no other change. */
class MeasuredValuesTest {
  @Test
  void everyValueReachesBothStoresTheJournalAndAReport(@TempDir Path home) throws Exception {
    MeasurementBuilder builder =
        Subject.of(Subject.BENCH_RUN, "local", CommandId.ofText("make"), RepositoryId.NONE)
            .measurement(1)
            .outcome(Outcome.SUCCESS)
            .attempt(new BatchAttempt("batch", "key", null, ""));
    Map<String, String> columns = new HashMap<>();
    for (Measure measure : Measure.values()) {
      builder.addTimes(measure, Duration.ofMillis(1001 + 10L * measure.ordinal()));
      columns.put(
          measure.key() + "_s", BigDecimal.valueOf(1001 + 10L * measure.ordinal(), 3).toString());
    }
    for (Quantity quantity : Quantity.values()) {
      builder.addQuantities(quantity, 5_000_000_000L + quantity.ordinal());
      columns.put(quantity.key(), String.valueOf(5_000_000_000L + quantity.ordinal()));
    }
    Measurement run = builder.build();
    Cli user = new Cli(home);
    new Ledger(user.path("store.jsonl"), warning -> {}).append(List.of(run));
    Results results =
        new Results(
            LocalDate.EPOCH,
            "",
            new Results.Source("t", "1", "r", "c"),
            null,
            List.of(),
            JournalFormatTest.throughAJournal(run));
    Disk.write(user.path("results.json"), true, out -> ResultFile.write(results, out));

    for (String input : List.of("results.json", "--store=store.jsonl")) {
      String csv = user.run("compare", input, "--raw").succeeds().out();
      assertThat(CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get()).getRecords())
          .singleElement()
          .satisfies(row -> assertThat(row.toMap()).containsAllEntriesOf(columns));
    }
  }
}
