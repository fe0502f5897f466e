package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.OperatingSystem;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.WorkflowInputs;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's legs run today.
 *
 * @param job settled, apart from its steps
 * @param called the workflow that it calls, if it does
 */
record JobRunners(
    CopyOptions options, WorkflowFile file, String key, Yaml job, @Nullable WorkflowFile called) {
  RunsOn today(Scope leg) {
    return new RunsOn(leg.evaluate(job.get("runs-on")).json());
  }

  /** The runners for another operating system that a leg takes, whichever call it is in. */
  List<RunsOn> foreign(List<Scope> calls, JsonNode leg) {
    List<Scope> scopes = calls.stream().map(call -> Legs.in(call, leg)).toList();
    if (called == null) {
      return scopes.stream().allMatch(this::isForeign) ? List.of(today(scopes.get(0))) : List.of();
    }
    Scope inside =
        scopes
            .get(0)
            .with("matrix", PartialValue.UNKNOWN)
            .with(
                "inputs",
                PartialValue.of(
                    WorkflowInputs.ofCall(
                        called.declared("inputs"), job.get("with"), scopes.get(0))));
    List<RunsOn> found = new ArrayList<>();
    called
        .jobs()
        .forEach(
            (name, inner) -> {
              JobRunners runners = new JobRunners(options, called, name, inner, null);
              Legs.of(inner, inside, called.where(inner))
                  .all()
                  .forEach(each -> found.addAll(runners.foreign(List.of(inside), each)));
            });
    return found;
  }

  /**
   * Whether a leg is for another system, by its labels or else by its expression and its job's id.
   */
  private boolean isForeign(Scope leg) {
    OperatingSystem raced = options.system();
    RunsOn runner = today(leg);
    if (raced == null || !job.has("runs-on") || runner.system().isPresent()) {
      return raced != null && runner.system().orElse(raced) != raced;
    }
    List<String> hints = new ArrayList<>(List.of(key));
    job.get("runs-on")
        .visit("", (name, scalar) -> hints.add(Template.parse("", scalar.text()).text(leg)));
    return !raced.isNamedIn(hints) && OperatingSystem.of(hints).isPresent();
  }

  /**
   * A job whose runner is settled as the team's own pull requests have it. The rest of a job is
   * settled as a fork's, but many workflows give forks a smaller runner than the team pays for.
   */
  static Yaml.Mapping withTeamsRunner(Yaml.Mapping job, Scope team) {
    Yaml.Mapping settled = job;
    for (String key : List.of("runs-on", "strategy", "with", "outputs")) {
      if (job.has(key)) {
        settled =
            settled.with(
                key,
                key.equals("runs-on")
                    ? Constants.in(job.get(key), team)
                    : settleRunners(job.get(key), team));
      }
    }
    return settled;
  }

  private static Yaml settleRunners(Yaml value, Scope team) {
    if (value instanceof Yaml.Scalar) {
      boolean namesRunner =
          Stream.of(value.text().split("[^\\w.-]+", -1))
              .anyMatch(word -> RunsOn.isHosted(word) || word.equals("self-hosted"));
      return namesRunner ? Constants.in(value, team) : value;
    } else if (value instanceof Yaml.Sequence) {
      return new Yaml.Sequence(
          value.items().stream().map(item -> settleRunners(item, team)).toList(), value.line());
    }
    Map<String, Yaml> entries = new LinkedHashMap<>(value.entries());
    entries.replaceAll((key, inner) -> settleRunners(inner, team));
    return new Yaml.Mapping(entries, value.line());
  }

  /**
   * Whether a leg that could not be removed may be for another system. A computed matrix is trusted
   * where the workflow's scripts spell out its runners.
   */
  boolean mayBeForeign(List<RunsOn> runners) {
    OperatingSystem raced = options.system();
    if (raced == null
        || runners.stream().anyMatch(runner -> runner.system().orElse(raced) != raced)) {
      return raced != null;
    }
    List<String> scripts =
        file.jobs().values().stream()
            .flatMap(each -> each.get("steps").items().stream())
            .map(step -> step.get("run").text())
            .toList();
    boolean spelt =
        Stream.of(OperatingSystem.values())
            .allMatch(system -> system.isNamedIn(scripts) == (system == raced));
    return !spelt
        && runners.contains(new RunsOn(null))
        && Stream.of("matrix", "inputs")
            .anyMatch(context -> !WorkflowFile.pathsRead(job.get("runs-on"), context).isEmpty());
  }
}
