package furlong.batch.journal;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.StdConverter;
import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.batch.plan.ComparedCommands;
import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Task;
import furlong.batch.plan.UserCommand;
import furlong.batch.plan.UserWorkflow;
import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.model.Breakdown;
import furlong.model.Figure;
import furlong.model.Hardware;
import furlong.model.Machine;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.model.RaceFacts;
import furlong.model.Span;
import furlong.model.Subject;
import furlong.model.Variant;
import furlong.suite.Edit;
import furlong.suite.Scenario;
import furlong.support.input.Json;
import furlong.workflow.RacedJob;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Event} is spelled in a journal. Events hold the model's own records, and each
 * component is stored under its own name, except where a mix-in below says otherwise. For example,
 * {@code Arm("box", Ssh("box.lan", ...), Variant(env, ...), null)} is stored as
 *
 * <pre>{"name":"box","kind":{"is":"ssh","host":"box.lan","sshArgs":[]},"env":{}}</pre>
 *
 * <p>Every later version must read what this one writes. So a renamed component needs a mix-in that
 * keeps its old key, and a new one must be nullable, a primitive, or read as empty when absent.
 * {@code JournalFormatTest} lists every key, and fails when one changes.
 */
final class JournalFormat {
  static final JsonMapper MAPPER =
      Json.MAPPER
          .rebuild()
          // Only a record's components are stored, and not questions such as isRemote().
          .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .addMixIn(Plan.class, PlanKeys.class)
          .addMixIn(Work.class, WorkKeys.class)
          .addMixIn(Arm.class, ArmKeys.class)
          .addMixIn(Machine.class, MachineKinds.class)
          .addMixIn(Workload.class, WorkloadKinds.class)
          .addMixIn(UserWorkflow.class, WorkflowKeys.class)
          .addMixIn(ComparedCommands.class, ComparedKeys.class)
          .addMixIn(Scenario.class, ScenarioKeys.class)
          .addMixIn(Edit.class, EditKinds.class)
          .addMixIn(Edit.Chmod.class, ChmodKeys.class)
          .addMixIn(Measurement.class, MeasurementKeys.class)
          .addMixIn(Breakdown.class, BreakdownKeys.class)
          .addMixIn(Span.class, SpanKeys.class)
          .build();

  private JournalFormat() {}

  /** Reads one line, and refuses it if it lacks a value that the model cannot do without. */
  static Event read(String line) throws JsonProcessingException {
    Event event = MAPPER.readValue(line, Event.class);
    requireWhole(event);
    return event;
  }

  /** Jackson leaves an absent component null, whether or not its type is marked as nullable. */
  private static void requireWhole(@Nullable Object value) {
    if (value == null) {
      throw new IllegalArgumentException("a value is missing");
    } else if (value instanceof Collection<?> items) {
      items.forEach(JournalFormat::requireWhole);
    } else if (value instanceof Map<?, ?> map) {
      requireWhole(map.values());
    } else if (value instanceof Record) {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        Object part = valueOf(component, value);
        if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          requireWhole(part);
        }
      }
    }
  }

  private static @Nullable Object valueOf(RecordComponent component, Object record) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + component, e);
    }
  }

  interface PlanKeys {
    @JsonUnwrapped
    CostLimit maxCost();
  }

  /** A task is stored as the list of its workloads. */
  interface WorkKeys {
    @JsonProperty("workloads")
    @JsonSerialize(converter = ToWorkloads.class)
    @JsonDeserialize(converter = ToTask.class)
    Task task();
  }

  static final class ToWorkloads extends StdConverter<Task, List<Workload>> {
    @Override
    public List<Workload> convert(Task task) {
      return task.workloads();
    }
  }

  static final class ToTask extends StdConverter<List<Workload>, Task> {
    @Override
    public Task convert(List<Workload> stored) {
      if (stored.size() == 1 && stored.get(0) instanceof Task single) {
        return single;
      }
      if (stored.isEmpty() || !stored.stream().allMatch(Cell.class::isInstance)) {
        throw new IllegalArgumentException("the workloads make no task");
      }
      return new Cells(stored.stream().map(Cell.class::cast).toList());
    }
  }

  interface ArmKeys {
    @JsonProperty("kind")
    Machine machine();

    @JsonUnwrapped
    Variant variant();
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Machine.Local.class, name = "local"),
    @JsonSubTypes.Type(value = Machine.Ssh.class, name = "ssh"),
    @JsonSubTypes.Type(value = Machine.Cloud.class, name = "cloud"),
    @JsonSubTypes.Type(value = Machine.GitHub.class, name = "github")
  })
  interface MachineKinds {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Cell.class, name = "cell"),
    @JsonSubTypes.Type(value = UserCommand.class, name = "command"),
    @JsonSubTypes.Type(value = ComparedCommands.class, name = "ab"),
    @JsonSubTypes.Type(value = UserWorkflow.class, name = "workflow")
  })
  interface WorkloadKinds {}

  interface ComparedKeys {
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    List<Integer> acceptedCodes();
  }

  interface WorkflowKeys {
    /** Version 0.1.0 did not store the jobs. */
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    List<RacedJob> racedJobs();

    @JsonSetter(nulls = Nulls.AS_EMPTY)
    List<String> actions();

    @JsonSetter(nulls = Nulls.AS_EMPTY)
    List<RaceFacts.Control> history();
  }

  /** Only an adversarial case has a claim, and no batch runs such a case. */
  @JsonIgnoreProperties("claim")
  interface ScenarioKeys {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "verb")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Edit.Append.class, name = "append"),
    @JsonSubTypes.Type(value = Edit.Chmod.class, name = "chmod"),
    @JsonSubTypes.Type(value = Edit.Create.class, name = "create"),
    @JsonSubTypes.Type(value = Edit.Delete.class, name = "delete"),
    @JsonSubTypes.Type(value = Edit.Link.class, name = "link"),
    @JsonSubTypes.Type(value = Edit.Rename.class, name = "rename"),
    @JsonSubTypes.Type(value = Edit.Replace.class, name = "replace")
  })
  interface EditKinds {}

  interface ChmodKeys {
    @JsonProperty("to")
    String mode();
  }

  /** A measurement gets the ignored components only when it is appended to a ledger. */
  @JsonIgnoreProperties({"subject", "endedAt", "attempt", "job"})
  @JsonDeserialize(converter = WithoutSubject.class)
  interface MeasurementKeys {
    @JsonProperty("machine")
    Hardware hardware();

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    Map<Quantity, Long> quantities();

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    List<Figure> figures();
  }

  static final class WithoutSubject extends StdConverter<Measurement, Measurement> {
    @Override
    public Measurement convert(Measurement stored) {
      return stored.withSubject(Subject.NONE);
    }
  }

  /** The ignored components are sums of the phases, which the shorter constructor works out. */
  @JsonIgnoreProperties({"onMachine", "sync", "command"})
  @SuppressWarnings("unused") // A mix-in only lends its annotations.
  abstract static class BreakdownKeys {
    @JsonCreator
    BreakdownKeys(
        @JsonProperty("runnerPhases") List<Span> runnerPhases,
        @JsonProperty("syncPhases") List<Span> syncPhases,
        @JsonProperty("syncSkipped") boolean syncSkipped,
        @JsonProperty("leaseId") @Nullable String leaseId) {}
  }

  /** Only the steps of an imported job, or of another tool's record, are skipped or opaque. */
  @JsonIgnoreProperties({"skipped", "opaque"})
  interface SpanKeys {}
}
