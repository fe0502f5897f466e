package furlong.trend;

import furlong.model.Subject;
import furlong.trend.analysis.Trends;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names series by their command and provider, and by their source or repository only where those
 * differ.
 */
final class SeriesNames {
  private final boolean bySource;
  private final boolean byRepository;

  SeriesNames(List<Trends.Series> all) {
    bySource = all.stream().map(series -> series.subject().source()).distinct().count() > 1;
    byRepository = all.stream().map(series -> series.subject().repository()).distinct().count() > 1;
  }

  String of(Trends.Series series) {
    Trends.Subject subject = series.subject();
    String marks =
        Stream.of(
                Subject.warmth(subject.coldRun()),
                byRepository ? subject.repository() : "",
                bySource ? subject.source() : "")
            .filter(mark -> !mark.isEmpty())
            .collect(Collectors.joining(", "));
    String command = subject.command().display();
    return (command.isEmpty() ? "(no command text)" : command)
        + " on "
        + (subject.provider() + " " + subject.machineType()).strip()
        + (marks.isEmpty() ? "" : " (" + marks + ")");
  }
}
