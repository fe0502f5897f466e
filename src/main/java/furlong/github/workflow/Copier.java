package furlong.github.workflow;

import static java.util.Objects.requireNonNull;

import furlong.engine.UserWorkflow;
import furlong.github.workflow.expression.Template;
import furlong.github.workflow.yaml.Yaml;
import furlong.github.workflow.yaml.YamlWriter;
import furlong.support.input.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one arm's copies of a workflow and of the local workflows that it calls. */
public final class Copier {
  private final Selection selection;
  private final @Nullable Target target;
  private final Map<String, String> variables;
  private final boolean keepPermissions;
  private final Map<String, String> files = new LinkedHashMap<>();

  /**
   * Prepares one arm's copies.
   *
   * @param target absent to leave every job on its runner
   * @param variables the arm's own
   * @param keepPermissions whether the named jobs keep their write permissions
   */
  public Copier(
      Selection selection,
      @Nullable Target target,
      Map<String, String> variables,
      boolean keepPermissions) {
    this.selection = selection;
    this.target = target;
    this.variables = variables;
    this.keepPermissions = keepPermissions;
  }

  /** The text of each copy by path. */
  public Map<String, String> copyFor(String branch, String name) {
    files.put(UserWorkflow.COPY, "");
    Yaml.Mapping copy =
        Yaml.of("name", Yaml.of(name))
            .with("on", Yaml.of("push", Yaml.of("branches", Yaml.of(List.of(branch)))))
            .with("permissions", Permissions.unstated());
    Yaml.Mapping body =
        body(selection.survey()).without("name").without("on").without("description");
    // With no trigger to declare them, the inputs context is not defined. A push leaves both empty.
    for (Map.Entry<String, Yaml> entry : body.map("", Copier::withoutInputs).entries().entrySet()) {
      copy = copy.with(entry.getKey(), entry.getValue());
    }
    files.put(UserWorkflow.COPY, YamlWriter.write(copy));
    return files;
  }

  private static Yaml.Scalar withoutInputs(String key, Yaml.Scalar scalar) {
    return scalar.with(
        Template.parse(key, scalar.text()).replacing("inputs", "github.event.inputs"));
  }

  private Yaml.Mapping body(Survey survey) {
    Yaml.Mapping copy = harmless(survey.file().root());
    if (!variables.isEmpty()) {
      Yaml.Mapping env = Yaml.Mapping.from(copy.get("env"));
      if (!copy.get("env").text().isEmpty()) {
        throw new BadInputException(
            survey.file().where(copy.get("env"))
                + ": env is an expression, so the arm's variables cannot join it; write it as a mapping");
      }
      for (Map.Entry<String, String> variable : variables.entrySet()) {
        env = env.with(variable.getKey(), Yaml.of(Template.escape(variable.getValue())));
      }
      copy = copy.without("jobs").with("env", env);
    }
    Map<String, Yaml> jobs = new LinkedHashMap<>();
    survey.jobs().stream()
        .filter(selection::keeps)
        .forEach(job -> jobs.put(job.key(), job(survey.file(), job)));
    return copy.with("jobs", new Yaml.Mapping(jobs, 0));
  }

  private Yaml job(WorkflowFile file, SurveyedJob job) {
    Yaml.Mapping copy = harmless(job.body());
    Yaml owner = job.body().has("permissions") ? job.body() : file.root();
    if (keepPermissions && selection.isNamed(job) && owner.has("permissions")) {
      copy = copy.with("permissions", owner.get("permissions"));
    }
    if (job.called() != null) {
      return copy.with("uses", Yaml.of("./" + called(job.called())));
    }
    return target == null || job.callsRemote()
        ? copy
        : copy.with("runs-on", target.runsOn(file, job));
  }

  /** A group that real runs share would let the race cancel them, or hold them up. */
  private static Yaml.Mapping harmless(Yaml owner) {
    Yaml.Mapping copy = Yaml.Mapping.from(owner).without("concurrency");
    return owner.has("permissions")
        ? copy.with("permissions", Permissions.readOnly(owner.get("permissions")))
        : copy;
  }

  /** Copies a called workflow, with no trigger but the call, and gives the copy's path. */
  private String called(Survey survey) {
    Yaml trigger = requireNonNull(survey.file().events().get("workflow_call"));
    Set<String> gone =
        survey.jobs().stream()
            .filter(job -> !selection.keepsWhole(job))
            .map(job -> job.key().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Map<String, Yaml> outputs = new LinkedHashMap<>(trigger.get("outputs").entries());
    outputs
        .values()
        .removeIf(
            output ->
                !Collections.disjoint(
                    gone, WorkflowFile.keysRead(output.get("value"), "jobs").keySet()));
    Yaml.Mapping call = Yaml.Mapping.from(trigger).without("outputs");
    String text =
        YamlWriter.write(
            body(survey)
                .with(
                    "on",
                    Yaml.of(
                        "workflow_call",
                        outputs.isEmpty()
                            ? call
                            : call.with("outputs", new Yaml.Mapping(outputs, 0)))));
    // Two calls of one file may need different copies, as when an input picks the runner.
    String path = survey.file().path();
    for (int n = 2; !files.getOrDefault(path, text).equals(text); n++) {
      path = survey.file().path().replaceFirst("\\.\\w+$", "-furlong-" + n + ".yml");
    }
    files.put(path, text);
    return path;
  }
}
