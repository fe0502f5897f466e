package furlong.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a ledger files a measurement under, and so what it may be compared with. A text that is
 * unknown is empty.
 *
 * @param source what recorded it, such as {@link #BENCH_RUN}
 * @param provider the machine: an arm's name, or a job's labels with commas between
 */
public record Subject(
    String source,
    String provider,
    ProviderClass providerClass,
    String machineType,
    CommandId command,
    RepositoryId repository,
    @Nullable Boolean coldRun,
    long repeatIndex) {
  public static final String RUN = "run";
  public static final String BENCH_RUN = "bench-run";
  public static final String AB = "ab";
  public static final String BENCH_RECORD = "bench-record";
  static final String GITHUB_IMPORT = "github-import";

  /** The subject of a measurement that is in no ledger. */
  public static final Subject NONE = of(Measurement.UNKNOWN, "", CommandId.NONE, RepositoryId.NONE);

  public static Subject of(
      String source, String provider, CommandId command, RepositoryId repository) {
    return new Subject(source, provider, ProviderClass.NONE, "", command, repository, null, 0);
  }

  /** A provider's name as it is filtered and grouped. */
  public static String providerKey(String provider) {
    return provider.strip().toLowerCase(Locale.ROOT);
  }

  /**
   * Begins a measurement of this subject. Its fixture is the command, and its scenario says whether
   * the command ran cold or warm.
   */
  public MeasurementBuilder measurement(int round) {
    return Measurement.builder(
            provider,
            command.display(),
            coldRun == null ? "command" : coldRun ? "cold" : "warm",
            round)
        .subject(this);
  }

  /** The word for {@link #coldRun}, which is empty where neither was said. */
  public static String warmth(@Nullable Boolean cold) {
    return cold == null ? "" : cold ? "cold" : "warm";
  }
}
