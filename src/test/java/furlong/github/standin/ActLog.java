package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What act logged of one run, as the jobs that GitHub would list: each on a runner of its own. */
final class ActLog {
  private static final Pattern MATRIX = Pattern.compile("\\$\\{\\{ *matrix\\.([\\w.-]+) *}}");
  private static final Pattern LABEL = Pattern.compile("[\\w.-]*ubuntu[\\w.-]*");
  private static final Duration QUEUE = Duration.ofSeconds(2);

  private final Map<String, JsonNode> workflows;

  /** The lines that end a step, by act's name for their job or leg. */
  private final Map<String, List<JsonNode>> steps = new LinkedHashMap<>();

  ActLog(String log, Map<String, JsonNode> workflows) throws IOException {
    this.workflows = workflows;
    for (String text : log.lines().filter(line -> line.startsWith("{")).toList()) {
      JsonNode line = Json.MAPPER.readTree(text);
      // A composite action's own steps have an id of several parts.
      if (line.has("stepResult") && line.path("stepID").size() <= 1) {
        steps.computeIfAbsent(line.path("job").asText(), job -> new ArrayList<>()).add(line);
      }
    }
  }

  /** Every Linux label that the workflows may ask for. */
  static List<String> labels(Collection<JsonNode> workflows) {
    return LABEL
        .matcher(workflows.toString())
        .results()
        .map(label -> label.group())
        .distinct()
        .toList();
  }

  List<JobPlan> jobs(String path) {
    return steps.isEmpty() ? List.of() : jobs(path, "", Duration.ZERO);
  }

  private List<JobPlan> jobs(String path, String caller, Duration start) {
    JsonNode all = workflows.get(path).path("jobs");
    Map<String, List<JobPlan>> planned = new HashMap<>();
    return all.propertyStream()
        .flatMap(job -> legs(all, job.getKey(), caller, start, planned).stream())
        .toList();
  }

  private List<JobPlan> legs(
      JsonNode all, String id, String caller, Duration start, Map<String, List<JobPlan>> planned) {
    if (!planned.containsKey(id)) {
      JsonNode job = all.path(id);
      JsonNode needs = job.path("needs");
      Duration after =
          (needs.isTextual() ? Stream.of(needs) : needs.valueStream())
              .flatMap(need -> legs(all, need.asText(), caller, start, planned).stream())
              .map(leg -> leg.after().plus(leg.queue()).plus(leg.time()))
              .max(Comparator.naturalOrder())
              .orElse(start);
      String name = caller + job.path("name").asText(id);
      List<JobPlan> legs =
          job.has("uses")
              ? jobs(job.path("uses").asText().substring("./".length()), name + " / ", after)
              : steps.values().stream()
                  .filter(lines -> lines.get(0).path("jobID").asText().equals(id))
                  .map(lines -> leg(job, name, after, lines))
                  .toList();
      JobPlan skipped = new JobPlan(name, List.of(), after, Duration.ZERO, List.of(), "skipped");
      planned.put(id, legs.isEmpty() ? List.of(skipped) : legs);
    }
    return planned.get(id);
  }

  /** act gives all the legs of a job one result, so a leg's is taken from its steps. */
  private static JobPlan leg(JsonNode job, String name, Duration after, List<JsonNode> lines) {
    JsonNode matrix = lines.get(0).path("matrix");
    List<JobPlan.Step> steps =
        lines.stream()
            .map(
                line ->
                    new JobPlan.Step(
                        (line.path("stage").asText().equals("Post") ? "Post " : "")
                            + line.path("step").asText().lines().findFirst().orElse(""),
                        Duration.ofNanos(line.path("executionTime").asLong()),
                        line.path("stepResult").asText()))
            .toList();
    boolean failed = steps.stream().anyMatch(step -> step.conclusion().equals("failure"));
    JobPlan leg =
        new JobPlan(
            legName(job, name, matrix),
            List.of(fill(job.path("runs-on").asText(), matrix)),
            after,
            QUEUE,
            steps,
            failed ? "failure" : "success");
    return fill(job.path("continue-on-error").asText(), matrix).equals("true")
        ? leg.continuingOnError()
        : leg;
  }

  /** A name without an expression is followed by the leg's values, in the matrix's order. */
  private static String legName(JsonNode job, String name, JsonNode matrix) {
    if (matrix.isEmpty() || name.contains("${{")) {
      return fill(name, matrix);
    }
    String written = job.at("/strategy/matrix").toString();
    return matrix
        .propertyStream()
        .sorted(Comparator.comparing(value -> written.indexOf('"' + value.getKey() + "\":")))
        .map(value -> value.getValue().asText())
        .collect(Collectors.joining(", ", name + " (", ")"));
  }

  private static String fill(String text, JsonNode matrix) {
    return MATRIX
        .matcher(text)
        .replaceAll(
            key ->
                Matcher.quoteReplacement(matrix.at("/" + key.group(1).replace('.', '/')).asText()));
  }
}
