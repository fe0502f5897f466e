package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.support.input.BadInputException;
import furlong.workflow.JobRole;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Settles one workflow job by job, so that each job knows the settled outputs of those before it.
 */
final class WorkflowSettler {
  private static final Set<String> KEYS =
      Set.of(
          "name",
          "run-name",
          "description",
          "on",
          "permissions",
          "env",
          "defaults",
          "concurrency",
          "cache-mode",
          "jobs");

  private WorkflowSettler() {}

  /**
   * A settled workflow. The jobs that are left out are still in it.
   *
   * @param outputs those that it gives its caller
   */
  record Settled(JobTree tree, Map<String, Yaml> outputs) {}

  static Settled settle(Survey survey, WorkflowFile file, WorkflowCall call)
      throws IOException, InterruptedException {
    survey.count(file.jobs().size(), 0, file.where(file.root().get("jobs")));
    survey.noteUnknownKeys("", file, file.root(), KEYS);
    Gates gates = new Gates(file);
    Map<String, Yaml> jobs = new LinkedHashMap<>(file.jobs());
    Map<String, JobTree> called = new HashMap<>();
    Scope earlierOutputs = Scope.EMPTY;
    Scope returned = call.scopes().get(0);
    for (String key : file.order()) {
      JobSettler.Settled job = new JobSettler(survey, file, call, key).settle(earlierOutputs);
      jobs.put(key, job.body());
      if (job.called() != null) {
        called.put(key, job.called());
      }
      LeftOut leftOut = survey.leftOut.get(call.prefix() + key);
      if (leftOut != null && leftOut.kind() == LeftOut.Kind.SKIPPED) {
        continue;
      }
      Map<String, Yaml> outputs = new TreeMap<>();
      gates.outputsOf(key).forEach(name -> outputs.put(name, Yaml.Mapping.EMPTY));
      job.outputs().forEach((name, value) -> outputs.put(name.toLowerCase(Locale.ROOT), value));
      for (Map.Entry<String, Yaml> output : outputs.entrySet()) {
        Optional<String> value =
            Optional.ofNullable(Scope.EMPTY.evaluate(output.getValue()).asText().json())
                .map(JsonNode::asText);
        if (value.isEmpty()) {
          value =
              gates.decide(
                  key,
                  output.getKey(),
                  output.getValue().text(),
                  call.scopes().stream().map(earlierOutputs::with).toList());
        }
        if (value.isPresent()) {
          earlierOutputs =
              earlierOutputs.settling("needs." + key + ".outputs." + output.getKey(), value.get());
          returned = returned.settling("jobs." + key + ".outputs." + output.getKey(), value.get());
        }
      }
    }
    Yaml outputs =
        Constants.inDeclarations(
            call.prefix().isEmpty() ? Yaml.Mapping.EMPTY : file.declared("outputs"), returned);
    bypassGates(survey, file, call.prefix(), jobs, outputs);
    Map<String, Yaml> values = new LinkedHashMap<>(outputs.entries());
    values.replaceAll((name, output) -> output.get("value"));
    return new Settled(
        new JobTree(
            CalledWorkflows.copyPath(file),
            root(survey, file, call, outputs).with("jobs", new Yaml.Mapping(jobs, 0)),
            called),
        values);
  }

  /** A workflow's keys apart from its jobs, with {@code workflow_call} as its only trigger. */
  private static Yaml.Mapping root(
      Survey survey, WorkflowFile file, WorkflowCall call, Yaml outputs) {
    Scope scope = call.scopes().get(0);
    Yaml.Mapping root =
        Yaml.Mapping.from(file.root()).without("jobs").without("run-name").without("description");
    for (String key : List.of("env", "defaults")) {
      root =
          root.has(key)
              ? root.with(key, Constants.in(Yaml.of(key, root.get(key)), scope).get(key))
              : root;
    }
    Map<String, Yaml> secrets = new TreeMap<>();
    call.secrets()
        .present()
        .forEach(name -> secrets.put(name, Yaml.of("required", Scope.toYaml(BooleanNode.FALSE))));
    Map<String, Yaml> trigger = new LinkedHashMap<>();
    trigger.put("inputs", Constants.inDeclarations(file.declared("inputs"), scope));
    trigger.put("outputs", outputs);
    trigger.put("secrets", new Yaml.Mapping(secrets, 0));
    trigger.values().removeIf(part -> part.entries().isEmpty());
    // Where the caller writes for the sake of one job, the others must not inherit that.
    if (survey.options.keepPermissions() && !root.has("permissions") && call.granted() != null) {
      root = root.with("permissions", call.granted());
    }
    root =
        withVariables(
            file,
            root.with("on", Yaml.of("workflow_call", new Yaml.Mapping(trigger, 0))),
            survey.options.variables());
    if (!root.get("env").text().isEmpty()) {
      survey.note(
          "",
          "WARNING: env is an expression ("
              + file.where(root.get("env"))
              + "), so the variables that turn result caches off cannot join it.");
    }
    return Yaml.Mapping.from(
        survey.event.withoutFork(FullWork.inWorkflow(Permissions.harmless(root))));
  }

  private static Yaml.Mapping withVariables(
      WorkflowFile file, Yaml.Mapping root, Map<String, String> variables) {
    if (variables.isEmpty()) {
      return root;
    }
    if (!root.get("env").text().isEmpty()) {
      throw new BadInputException(
          file.where(root.get("env"))
              + ": env is an expression, so the arm's variables cannot join it; write it as a mapping");
    }
    Yaml.Mapping env = Yaml.Mapping.from(root.get("env"));
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      env = env.with(variable.getKey(), Yaml.of(Template.escape(variable.getValue())));
    }
    return root.with("env", env);
  }

  /**
   * Leaves out the jobs that only decided what runs, now that nothing asks them. On a push they
   * could fail, and take the tests with them.
   */
  private static void bypassGates(
      Survey survey, WorkflowFile file, String prefix, Map<String, Yaml> jobs, Yaml outputs) {
    Set<String> before = outputsRead(file.jobs().values().stream(), file.declared("outputs"));
    Set<String> after =
        outputsRead(
            jobs.keySet().stream()
                .filter(key -> !survey.leftOut.containsKey(prefix + key))
                .map(jobs::get),
            outputs);
    for (String key : jobs.keySet()) {
      String id = prefix + key;
      boolean onlyDecides =
          survey.jobs.values().stream()
              .filter(job -> job.id().equals(id) || job.id().startsWith(id + "/"))
              .allMatch(job -> job.role() == JobRole.PLUMBING);
      String name = key.toLowerCase(Locale.ROOT);
      if (before.contains(name) && !after.contains(name) && onlyDecides) {
        survey.leftOut.putIfAbsent(
            id,
            new LeftOut(
                LeftOut.Kind.BYPASSED,
                "only decides which jobs run, and the race needs no such decision"));
      }
    }
  }

  /** The keys of the jobs whose outputs are read. */
  private static Set<String> outputsRead(Stream<Yaml> jobs, Yaml outputs) {
    return Stream.concat(
            jobs.flatMap(job -> WorkflowFile.pathsRead(job, "needs").stream()),
            WorkflowFile.pathsRead(outputs, "jobs").stream())
        .filter(path -> path.matches("[^.]+(\\.outputs.*)?"))
        .map(path -> path.replaceFirst("\\..*", ""))
        .collect(Collectors.toSet());
  }
}
