package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One batch's measurements: the contents of one result file.
 *
 * @param date the UTC day of the first run
 * @param design absent where another tool wrote the file
 * @param notes caveats that every report of these results must show
 */
@RecordBuilder
public record Results(
    LocalDate date,
    String label,
    Source source,
    @Nullable Design design,
    List<String> notes,
    List<Measurement> runs)
    implements ResultsBuilder.With {
  public Results {
    notes = List.copyOf(notes);
    runs = List.copyOf(runs);
  }

  /** Which tool measured which code. */
  public record Source(String tool, String version, String repo, String baseCommit) {}
}
