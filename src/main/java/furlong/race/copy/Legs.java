package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.workflow.Matrix;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A job's legs, less those for another operating system.
 *
 * @param matrix as far as it is known before the run
 * @param kept the {@code matrix} context of each leg that stays
 * @param foreign the runners of the others
 */
record Legs(JsonNode matrix, List<JsonNode> all, List<JsonNode> kept, List<RunsOn> foreign) {
  /** All of a job's legs, before any is removed. */
  static Legs of(Yaml job, Scope scope, String where) {
    JsonNode matrix = Matrix.of(job, scope);
    List<JsonNode> all = Matrix.legs(matrix, where);
    return new Legs(matrix, all, all, List.of());
  }

  /**
   * Keeps the legs that take no runner of another system. A called workflow may have a Windows job
   * whatever its inputs are, so of a call's legs those with the fewest such runners are kept.
   *
   * @param foreignOf the runners for another system that a leg would take
   */
  Legs keepingFewest(Function<JsonNode, List<RunsOn>> foreignOf, boolean isCall) {
    List<List<RunsOn>> each = all.stream().map(foreignOf).toList();
    int allowed = isCall ? each.stream().mapToInt(List::size).min().orElse(0) : 0;
    return new Legs(
        matrix,
        all,
        IntStream.range(0, all.size())
            .filter(i -> each.get(i).size() <= allowed)
            .mapToObj(all::get)
            .toList(),
        each.stream()
            .filter(runners -> runners.size() > allowed)
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  /** The scope of each remaining leg, in each call of its workflow. */
  List<Scope> scopes(List<Scope> calls) {
    return calls.stream().flatMap(call -> kept.stream().map(leg -> in(call, leg))).toList();
  }

  static Scope in(Scope scope, JsonNode leg) {
    return scope.with("matrix", PartialValue.of(leg));
  }

  /**
   * A scope in which the matrix keys that only removed legs had are empty, since they are no longer
   * defined.
   */
  Scope withoutRemovedKeys(Yaml job, Scope before) {
    Scope scope = before;
    for (String path :
        kept.size() == all.size() || Matrix.isComputed(matrix)
            ? Set.<String>of()
            : WorkflowFile.pathsRead(job, "matrix")) {
      List<String> keys = List.of(path.split("\\.", -1));
      if (!keys.contains("*")
          && kept.stream()
              .allMatch(leg -> PartialValue.of(leg).at(keys).equals(PartialValue.NULL))) {
        scope = scope.with("matrix." + path, PartialValue.NULL.settled(true));
      }
    }
    return scope;
  }

  /**
   * The settled job with only the legs that stay. A leg that fails cancels no other, so that the
   * first run shows which legs fail.
   *
   * @param rewrite whether to write the matrix anew although no leg is removed
   */
  Yaml.Mapping writeInto(Yaml.Mapping job, boolean rewrite, String where) {
    if (!job.get("strategy").has("matrix")) {
      return job;
    }
    Yaml.Mapping strategy =
        Yaml.Mapping.from(job.get("strategy")).with("fail-fast", Scope.toYaml(BooleanNode.FALSE));
    boolean changes = matrix.isObject() && (rewrite || kept.size() < all.size());
    return job.with(
        "strategy",
        changes
            ? strategy.with("matrix", Scope.toYaml(Matrix.keeping(matrix, kept, where)))
            : strategy);
  }
}
