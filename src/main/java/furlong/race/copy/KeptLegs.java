package furlong.race.copy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import furlong.workflow.Requirements;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps some legs of a job on one runner while the others take another. A job has a single {@code
 * runs-on}, so it gets a condition on the values that tell those legs apart:
 *
 * <pre>runs-on: ${{ (matrix.target == 'i686') &amp;&amp; matrix.os || 'ubuntu-24.04-arm' }}</pre>
 *
 * Where no values do, as in a matrix that the run makes, the whole job is kept.
 */
public final class KeptLegs {
  /** A longer condition would near GitHub's limit for one expression. */
  private static final int MOST_CLAUSES = 100;

  private KeptLegs() {}

  /**
   * An arm's copies, in which the legs that a run listed under these names have the baseline's
   * runner.
   */
  public static Map<String, String> onBaseline(
      Map<String, String> copies, Map<String, String> baseline, Set<String> shown) {
    JobTree tree = JobTree.read(WorkflowFile.RACE_COPY, copies);
    Map<String, Yaml> baselineJobs = JobTree.read(WorkflowFile.RACE_COPY, baseline).all();
    JobGraph graph = graphOf(tree);
    Set<Leg> kept = shown.stream().flatMap(name -> named(graph, name)).collect(Collectors.toSet());
    for (Map.Entry<String, List<Leg>> job : byJob(graph).entrySet()) {
      Yaml home = baselineJobs.getOrDefault(job.getKey(), Yaml.Mapping.EMPTY);
      if (home.has("runs-on")) {
        tree =
            tree.withJob(
                job.getKey(),
                body ->
                    body.with(
                        "runs-on",
                        runsOn(job.getValue(), kept, home.get("runs-on"), body.get("runs-on"))));
      }
    }
    return tree.write();
  }

  /**
   * Those of the candidates that may upload what one of the legs downloads. All are as a run names
   * them.
   */
  public static List<String> suppliers(
      Map<String, String> copies, List<String> legs, List<String> candidates) {
    JobGraph graph = graphOf(JobTree.read(WorkflowFile.RACE_COPY, copies));
    Set<Leg> suppliers =
        legs.stream()
            .flatMap(name -> named(graph, name))
            .flatMap(leg -> Requirements.suppliersOf(leg).stream())
            .collect(Collectors.toSet());
    return candidates.stream()
        .filter(name -> named(graph, name).anyMatch(suppliers::contains))
        .toList();
  }

  /** The legs that take a runner, by the id of their job. A called job has legs for every call. */
  static Map<String, List<Leg>> byJob(JobGraph graph) {
    return graph
        .legs()
        .filter(leg -> leg.job().yaml().has("runs-on"))
        .collect(
            Collectors.groupingBy(
                leg -> leg.job().path(), LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * The {@code runs-on} that gives {@code home} to the legs that are kept, and {@code away} to the
   * others.
   */
  static Yaml runsOn(List<Leg> legs, Set<Leg> kept, Yaml home, Yaml away) {
    Map<Boolean, List<Leg>> parts =
        legs.stream().collect(Collectors.partitioningBy(kept::contains));
    List<Leg> staying = requireNonNull(parts.get(true));
    List<Leg> moving = requireNonNull(parts.get(false));
    if (staying.isEmpty()) {
      return away;
    }
    List<Optional<String>> clauses =
        staying.stream().map(leg -> clause(leg, moving)).distinct().toList();
    Optional<String> homeOperand = operand(home);
    Optional<String> awayOperand = operand(away);
    if (moving.isEmpty()
        || clauses.contains(Optional.empty())
        || clauses.size() > MOST_CLAUSES
        || homeOperand.isEmpty()
        || awayOperand.isEmpty()) {
      return home;
    }
    String condition =
        clauses.stream().flatMap(Optional::stream).collect(Collectors.joining(" || "));
    return Yaml.of(
        "${{ (" + condition + ") && " + homeOperand.get() + " || " + awayOperand.get() + " }}");
  }

  /**
   * A runner as a part of an expression; empty for a list or a group that has expressions itself.
   */
  static Optional<String> operand(Yaml runsOn) {
    if (runsOn instanceof Yaml.Scalar) {
      Template template = Template.parse("", runsOn.text());
      return Optional.of(
          template.hasExpressions() ? template.asOperand() : Template.quote(runsOn.text()));
    }
    return Optional.ofNullable(Scope.EMPTY.evaluate(runsOn).json())
        .map(json -> "fromJSON(" + Template.quote(json.toString()) + ")");
  }

  /** Comparisons that all hold for this leg, and together for none of the others. */
  private static Optional<String> clause(Leg leg, List<Leg> others) {
    Set<String> paths = new LinkedHashSet<>();
    Stream.concat(Stream.of(leg), others.stream())
        .forEach(
            each ->
                List.of("matrix", "inputs")
                    .forEach(context -> addPaths(context, valuesOf(each, context), paths)));
    List<Template> terms = paths.stream().flatMap(path -> comparison(path, leg).stream()).toList();
    List<String> chosen = new ArrayList<>();
    for (List<Leg> left = others; !left.isEmpty(); ) {
      List<Leg> before = left;
      Template best =
          terms.stream()
              .min(Comparator.comparingInt(term -> passing(term, before).size()))
              .orElse(null);
      if (best == null || passing(best, before).size() == before.size()) {
        return Optional.empty();
      }
      left = passing(best, before);
      chosen.add(best.text());
    }
    return Optional.of(String.join(" && ", chosen));
  }

  /** The whole of a context, with the parts that only the run can tell. */
  private static JsonNode valuesOf(Leg leg, String context) {
    return requireNonNullElse(
        leg.scope().facts().getOrDefault(context, PartialValue.UNKNOWN).json(),
        MissingNode.getInstance());
  }

  private static List<Leg> passing(Template term, List<Leg> legs) {
    return legs.stream().filter(leg -> term.evaluate(leg.scope()).mayBeTrue()).toList();
  }

  private static Optional<Template> comparison(String path, Leg leg) {
    return Optional.ofNullable(Template.parse("if", path).evaluate(leg.scope()).json())
        .filter(JsonNode::isValueNode)
        .map(
            value ->
                value.isTextual() ? Template.quote(value.asText()) : Scope.toYaml(value).text())
        .filter(literal -> !literal.contains("${{"))
        .map(literal -> Template.parse("if", path + " == " + literal));
  }

  private static void addPaths(String path, JsonNode value, Set<String> paths) {
    if (value.isValueNode()) {
      paths.add(path);
    }
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      addPaths(path + "[" + i + "]", value.get(i), paths);
    }
    value.forEachEntry(
        (key, inner) ->
            addPaths(
                path
                    + (key.matches("[A-Za-z_][\\w-]*")
                        ? "." + key
                        : "[" + Template.quote(key) + "]"),
                inner,
                paths));
  }

  private static JobGraph graphOf(JobTree tree) {
    return tree.graph(Workflows.NONE, Scope.EMPTY);
  }

  /** A name that fits no leg exactly stands for every leg of its job. */
  private static Stream<Leg> named(JobGraph graph, String shown) {
    return graph.find(shown, List.of()).stream().map(JobGraph.Place::leg);
  }
}
