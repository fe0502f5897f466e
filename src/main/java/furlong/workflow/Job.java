package furlong.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.workflow.expression.Contexts;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code jobs} in a {@link JobGraph}. A workflow that is called twice has each twice.
 */
public final class Job {
  private final JobGraph graph;
  private final int index;
  private final WorkflowFile file;
  private final String id;
  private final Yaml yaml;
  private final @Nullable Leg caller;
  private final List<Job> needs;

  private final Scope scope;
  private final JsonNode matrix;
  private final List<String> formerNames;
  private final List<Leg> legs = new ArrayList<>();
  private final Map<After, Certainty> runs = new EnumMap<>(After.class);
  private final BitSet before = new BitSet();
  private final Certainty reached;
  private final boolean failsFast;
  private final int mostParallel;

  /**
   * How the jobs that it needs can have ended. Each is named for the function that is then true.
   */
  public enum After {
    SUCCESS,
    FAILURE,
    CANCELLED,
    SKIPPED
  }

  Job(
      JobGraph graph,
      int index,
      WorkflowFile file,
      String id,
      @Nullable Leg caller,
      List<Job> needs,
      Scope scope) {
    this.graph = graph;
    this.index = index;
    this.file = file;
    this.id = id;
    this.yaml = file.root().get("jobs").get(id);
    this.caller = caller;
    this.needs = needs;
    this.scope = scope;

    this.matrix = Matrix.of(yaml, scope);
    this.formerNames =
        Stream.of(scope, Scope.EMPTY)
            .map(known -> JobName.own(id, yaml, known))
            .flatMap(own -> Stream.of(own, JobName.anyLeg(own)))
            .distinct()
            .toList();
    Matrix.legs(matrix, where())
        .forEach(
            values ->
                legs.add(new Leg(this, values, scope.with("matrix", PartialValue.of(values)))));
    Template condition =
        Template.parse("if", yaml.get("if").text().isBlank() ? "success()" : yaml.get("if").text());
    for (After after : After.values()) {
      Map<String, Boolean> status =
          Map.of(
              "always",
              true,
              "success",
              after == After.SUCCESS,
              "failure",
              after == After.FAILURE,
              "cancelled",
              after == After.CANCELLED);
      runs.put(
          after,
          after != After.SUCCESS && !condition.checksStatus()
              ? Certainty.NO
              : Certainty.of(
                  condition.evaluate(
                      (context, keys) ->
                          context.equals(Contexts.STATUS)
                              ? PartialValue.of(
                                  BooleanNode.valueOf(status.getOrDefault(keys.get(0), false)))
                              : scope.lookUp(context, keys))));
    }
    Certainty reachable = caller == null ? Certainty.YES : caller.job().runs();
    for (Job need : needs) {
      reachable =
          reachable.and(
              need.runs() == Certainty.YES
                  ? Certainty.YES
                  : need.runs().or(runsAfter(After.SKIPPED)));
      before.or(need.before);
      need.withCalled().forEach(job -> before.set(job.index));
    }
    if (caller != null) {
      before.or(caller.job().before);
    }
    this.reached = reachable;
    Yaml strategy = yaml.get("strategy");
    this.failsFast =
        strategy.has("matrix") && scope.evaluate(strategy.get("fail-fast")).mayBeTrue();
    JsonNode most = scope.evaluate(strategy.get("max-parallel")).json();
    this.mostParallel = most == null ? 0 : Math.max(0, most.asInt());
  }

  public JobGraph graph() {
    return graph;
  }

  /** Its place in {@link JobGraph#jobs}. */
  public int index() {
    return index;
  }

  /** The file that defines it, which may be a called one. */
  public WorkflowFile file() {
    return file;
  }

  public String id() {
    return id;
  }

  /** Its id after those of its callers, as in {@code ci/test}. */
  public String path() {
    return caller == null ? id : caller.job().path() + "/" + id;
  }

  public Yaml yaml() {
    return yaml;
  }

  public String where() {
    return file.where(yaml);
  }

  public Optional<Leg> caller() {
    return Optional.ofNullable(caller);
  }

  /** The jobs of its own file that it names in {@code needs}. */
  public List<Job> needs() {
    return needs;
  }

  public List<Leg> legs() {
    return legs;
  }

  public JsonNode matrix() {
    return matrix;
  }

  /** Whether its own {@code if} lets it run. */
  public Certainty runsAfter(After needed) {
    return requireNonNull(runs.get(needed));
  }

  /**
   * Whether it runs where nothing fails, by its own condition and those of its callers and its
   * needs.
   */
  public Certainty runs() {
    return runsAfter(After.SUCCESS).and(reached);
  }

  /** Whether its own condition is false, however the jobs that it needs have ended. */
  public boolean isSwitchedOff() {
    return runs.values().stream().allMatch(Certainty.NO::equals);
  }

  /** Whether the other job must have ended before this one can begin. */
  public boolean waitsFor(Job other) {
    return other.graph == graph && before.get(other.index);
  }

  /** The workflow's own job that it is, or that calls it. */
  public Job top() {
    return caller == null ? this : caller.job().top();
  }

  /** The legs that take a runner, in it and in all that it calls. */
  public Stream<Leg> runnerLegs() {
    return withCalled().flatMap(job -> job.legs.stream()).filter(leg -> leg.called().isEmpty());
  }

  /** This job and all that it calls, at any depth. */
  public Stream<Job> withCalled() {
    return Stream.concat(
        Stream.of(this),
        legs.stream().flatMap(leg -> leg.called().stream()).flatMap(Job::withCalled));
  }

  /** Whether the failure of one leg cancels the others, as it does by default. */
  public boolean failsFast() {
    return failsFast;
  }

  /** How many legs may run at once; 0 for any number. */
  public int mostParallel() {
    return mostParallel;
  }

  /** What GitHub lists for it if it is skipped, or called it when its matrix had other values. */
  List<String> formerNames() {
    return formerNames;
  }

  Scope scope() {
    return scope;
  }
}
