package furlong.batch.journal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import furlong.model.OperatingSystem;
import furlong.workflow.RacedJob;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the attempts run. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StoredWorkload.OfCell.class, name = "cell"),
  @JsonSubTypes.Type(value = StoredWorkload.OfCommand.class, name = "command"),
  @JsonSubTypes.Type(value = StoredWorkload.OfCompared.class, name = "ab"),
  @JsonSubTypes.Type(value = StoredWorkload.OfWorkflow.class, name = "workflow")
})
public sealed interface StoredWorkload {
  record OfCell(StoredFixture fixture, StoredScenario scenario) implements StoredWorkload {}

  record OfCommand(List<String> words, String directory, @Nullable Boolean cold, boolean withInput)
      implements StoredWorkload {}

  record OfCompared(
      String name,
      String directory,
      @Nullable String setup,
      Map<String, String> prepare,
      int warmUps,
      boolean showsOutput,
      @Nullable Duration timeLimit,
      boolean gate)
      implements StoredWorkload {}

  /** {@code system} is in capitals, and {@code branches} are by arm. */
  record OfWorkflow(
      String path,
      String name,
      String commit,
      @Nullable String system,
      Map<String, StoredBranch> branches,
      List<StoredPrice> prices,
      int jobs,
      boolean unpriced,
      boolean edit,
      boolean appToken,
      @Nullable List<StoredJob> racedJobs,
      @Nullable String fingerprint)
      implements StoredWorkload {
    public static @Nullable String spell(@Nullable OperatingSystem system) {
      return system == null ? null : system.display().toUpperCase(Locale.ROOT);
    }

    public @Nullable OperatingSystem toSystem() {
      return system == null
          ? null
          : Spellings.find(OperatingSystem.values(), each -> requireNonNull(spell(each)), system);
    }
  }

  record StoredJob(
      String id,
      List<String> names,
      boolean main,
      List<String> withheldSecrets,
      boolean legsUnknown) {
    public static StoredJob of(RacedJob job) {
      return new StoredJob(
          job.id(), job.names(), job.main(), job.withheldSecrets(), job.legsUnknown());
    }

    public RacedJob toJob() {
      return new RacedJob(id, names, main, withheldSecrets, legsUnknown);
    }
  }

  record StoredBranch(String name, String workflowName, List<StoredChange> changes) {}

  /** A file to write or, without content, to delete. */
  record StoredChange(String path, String mode, @Nullable String base64) {}
}
