package furlong.grade;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import furlong.output.Block;
import furlong.output.Report;
import furlong.output.TableEntry;
import furlong.support.command.Action;
import furlong.support.input.Json;
import java.util.List;

/**
 * The report of {@code grade}. Both procedures give {@link Grade}s, from which the exit code, the
 * errors and the JSON's schema follow alike. They are worded apart because their evidence differs:
 * a suite's cases are built to fool selectors and so give no rate, whereas a repository's files are
 * a sample and so give a bound.
 */
sealed interface GradeReport extends Report permits CorpusReport, RepositoryReport {
  /** The whole JSON. */
  record Versioned(String schema, @JsonUnwrapped Object fields) {}

  List<? extends Grade<?>> grades();

  /** The JSON's fields after its schema, as a record. */
  Object fields();

  @Override
  default Object json() {
    // The tree writes a whole number, such as a soundness of 1, without ".0".
    return Json.MAPPER.valueToTree(new Versioned("furlong-grade/1", fields()));
  }

  default int exitCode() {
    return grades().stream().allMatch(Grade::acceptable) ? 0 : Action.FAILED;
  }

  /** Says which changes could not be judged, and why. */
  static <T extends Tried> List<Block> errors(Grade<T> grade) {
    return CaseLogs.blocks(
        grade.marked(Result.ERROR).stream()
            .map(
                mark -> new CaseLogs.Fault(mark.id(), ", error: " + mark.detail(), mark.evidence()))
            .toList(),
        CaseLogs.Fault::message);
  }

  static TableEntry result(Mark<?> mark) {
    return TableEntry.text(mark.result().key())
        .toned(
            switch (mark.result()) {
              case OK -> TableEntry.Tone.GOOD;
              case KNOWN_LIMIT, UNAFFECTED, NOT_COUNTED -> TableEntry.Tone.MUTED;
              default -> TableEntry.Tone.BAD;
            });
  }
}
