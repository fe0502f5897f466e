package furlong.ledger.results;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import furlong.model.Results;
import furlong.support.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/**
 * Whatever the bytes, a result file is read or refused in words; and what is read can be written
 * and read again.
 */
class ResultFileFuzz {
  @FuzzTest(maxDuration = "60s")
  void readsOrRefuses(byte[] bytes) throws IOException {
    Results results;
    try {
      results = new ResultReader("fuzz").read(new ByteArrayInputStream(bytes));
    } catch (BadInputException refused) {
      assertThat(refused).hasMessageStartingWith("fuzz:");
      return;
    }
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    ResultFile.write(results, written);
    assertThat(
            new ResultReader("again").read(new ByteArrayInputStream(written.toByteArray())).runs())
        .hasSameSizeAs(results.runs());
  }
}
