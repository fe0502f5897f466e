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
 * @param race {@link RaceFacts#NONE} unless the batch raced a workflow
 */
@RecordBuilder
public record Results(
    LocalDate date,
    String label,
    Source source,
    @Nullable Design design,
    List<String> notes,
    List<Measurement> runs,
    List<WarmUp> warmUps,
    RaceFacts race)
    implements ResultsBuilder.With {
  /** The note of a batch that Ctrl-C, an error or its limit on spending cut short. */
  public static final String STOPPED = "This batch was stopped before all its rounds had run.";

  public Results {
    notes = List.copyOf(notes);
    runs = List.copyOf(runs);
    warmUps = List.copyOf(warmUps);
  }

  /** The results of a batch that is no race, and of which no warm-up is known. */
  public Results(
      LocalDate date,
      String label,
      Source source,
      @Nullable Design design,
      List<String> notes,
      List<Measurement> runs) {
    this(date, label, source, design, notes, runs, List.of(), RaceFacts.NONE);
  }

  /** Which tool measured which code. */
  public record Source(String tool, String version, String repo, String baseCommit) {}
}
