package furlong.grade;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import furlong.suite.Claim;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One selector's marks, and the figures that sum them up. */
@JsonPropertyOrder({
  "selector",
  "version",
  "description",
  "cases",
  "breaking",
  "caught",
  "soundness",
  "skipped"
})
record Grade(
    String selector, @Nullable String version, @Nullable String description, List<Mark> cases) {
  Grade {
    cases = List.copyOf(cases);
  }

  boolean acceptable() {
    return cases.stream().allMatch(mark -> mark.result().acceptable());
  }

  List<Mark> marked(Result result) {
    return cases.stream().filter(mark -> mark.result() == result).toList();
  }

  /** How many cases break a unit or the build, known limits aside. */
  @JsonProperty
  int breaking() {
    return (int) breakingCases().count();
  }

  /** How many of those it failed for the right reason. An error is not a catch. */
  @JsonProperty
  int caught() {
    return (int) breakingCases().filter(mark -> mark.result() == Result.OK).count();
  }

  /** The share of the breaking cases that it caught, unless there are none. */
  @JsonProperty
  @Nullable Double soundness() {
    return share(caught(), breaking());
  }

  /** The share of units that it skipped, over all the cases with a report. */
  @JsonProperty
  @Nullable Double skipped() {
    long run = 0;
    long total = 0;
    for (Mark mark : cases) {
      if (mark.unitsRun() != null && mark.unitsTotal() != null && mark.result() != Result.ERROR) {
        run += mark.unitsRun();
        total += mark.unitsTotal();
      }
    }
    return share(total - run, total);
  }

  private Stream<Mark> breakingCases() {
    return cases.stream().filter(mark -> mark.expect() == Claim.Expect.FAIL && !mark.limit());
  }

  private static @Nullable Double share(long part, long whole) {
    return whole == 0 ? null : Double.valueOf((double) part / whole);
  }
}
