package furlong.store.ledger;

import furlong.model.Outcome;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The parts of crabbox's TimingReport that Furlong writes or uses. The others are checked and stay
 * in the file.
 *
 * @param totalMs from when the machine was obtained
 * @param runnerTotalMs with obtaining it; 0 if unknown
 */
public record Timing(
    String provider,
    String machineType,
    String leaseId,
    long runnerTotalMs,
    List<StoredPhase> runnerPhases,
    long syncMs,
    List<StoredPhase> syncPhases,
    boolean syncSkipped,
    long commandMs,
    List<StoredPhase> commandPhases,
    long totalMs,
    long endToEndMs,
    long exitCode,
    String runStatus,
    String errorKind,
    String actionsRunUrl,
    String runId) {

  public static Builder builder(String provider) {
    Builder builder = new Builder();
    builder.provider = provider;
    return builder;
  }

  /** A provider's name as it is filtered and grouped. */
  public static String providerKey(String provider) {
    return provider.strip().toLowerCase(Locale.ROOT);
  }

  /** Unlike in crabbox, a status that tells of failure outweighs an exit code of 0. */
  public Outcome outcome() {
    return switch (runStatus) {
      case "timed-out" -> Outcome.TIMED_OUT;
      case "canceled" -> Outcome.CANCELLED;
      case "failed" -> errorKind.equals("provider-error") ? Outcome.ERROR : Outcome.FAILURE;
      default -> exitCode == 0 ? Outcome.SUCCESS : Outcome.FAILURE;
    };
  }

  public boolean succeeded() {
    return outcome() == Outcome.SUCCESS;
  }

  /** A timing's parts, to be assigned as they become known. */
  public static final class Builder {
    public String provider = "";
    public String machineType = "";
    public String leaseId = "";
    public long runnerTotalMs;
    public List<StoredPhase> runnerPhases = List.of();
    public long syncMs;
    public List<StoredPhase> syncPhases = List.of();
    public boolean syncSkipped;
    public long commandMs;
    public List<StoredPhase> commandPhases = List.of();
    public long totalMs;
    public long endToEndMs;
    public String actionsRunUrl = "";
    public String runId = "";
    long exitCode;
    String runStatus = "";
    String errorKind = "";

    private Builder() {}

    /**
     * Sets the status and the exit code. A failure never has the code 0, which crabbox would take
     * for success.
     */
    public Builder ended(Outcome outcome, @Nullable Integer code) {
      exitCode = outcome == Outcome.SUCCESS ? 0 : code == null || code == 0 ? 1 : code;
      runStatus =
          switch (outcome) {
            case SUCCESS -> "succeeded";
            case FAILURE, ERROR -> "failed";
            case CANCELLED -> "canceled";
            case TIMED_OUT -> "timed-out";
          };
      errorKind =
          switch (outcome) {
            case SUCCESS -> "";
            case FAILURE -> "command-exit";
            case ERROR -> "provider-error";
            case CANCELLED -> "canceled";
            case TIMED_OUT -> "timeout";
          };
      return this;
    }

    public Timing build() {
      return new Timing(
          provider,
          machineType,
          leaseId,
          runnerTotalMs,
          runnerPhases,
          syncMs,
          syncPhases,
          syncSkipped,
          commandMs,
          commandPhases,
          totalMs,
          endToEndMs,
          exitCode,
          runStatus,
          errorKind,
          actionsRunUrl,
          runId);
    }
  }
}
