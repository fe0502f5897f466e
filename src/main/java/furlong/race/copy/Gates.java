package furlong.race.copy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import furlong.workflow.JobRole;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The outputs with which one job decides whether others run. What a script would answer on the
 * race's push says nothing of a pull request, so each is given the value that runs the most work.
 */
final class Gates {
  private static final Pattern LITERAL = Pattern.compile("'([^']*)'");
  private static final Pattern ABOUT_CHANGES =
      Pattern.compile("chang|filter|skip|should|affected|modified");

  /**
   * An output with such a name says that it is time to publish, so it gets the value that runs the
   * least.
   */
  private static final Pattern ABOUT_PUBLISHING =
      Pattern.compile("^(?!.*(skip|no[-_t])).*(release|deploy|publish|push)");

  /** A job's or a step's {@code if}, with how much work hangs on it. */
  private record Reader(Yaml owner, int weight, boolean isJob) {
    String text() {
      return owner.get("if").text();
    }
  }

  private final Map<String, List<Reader>> readers = new HashMap<>();
  private final Set<String> usedAsData = new HashSet<>();

  Gates(WorkflowFile file) {
    file.jobs()
        .forEach(
            (key, job) -> {
              int weight = JobRole.guess(key, job).weight();
              add(new Reader(job, weight * 100, true));
              job.get("steps").items().forEach(step -> add(new Reader(step, weight, false)));
              usedAsData.addAll(
                  WorkflowFile.pathsRead(
                      job.map("", (name, scalar) -> name.equals("if") ? scalar.with("") : scalar),
                      "needs"));
            });
  }

  private void add(Reader reader) {
    for (String path : Set.copyOf(Template.parse("if", reader.text()).pathsOf("needs"))) {
      readers.computeIfAbsent(path, unused -> new ArrayList<>()).add(reader);
    }
  }

  /** The names of a job's outputs that conditions read. */
  Set<String> outputsOf(String key) {
    String prefix = key.toLowerCase(Locale.ROOT) + ".outputs.";
    return readers.keySet().stream()
        .filter(path -> path.startsWith(prefix) && !path.endsWith("*"))
        .map(path -> path.substring(prefix.length()))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * The value of an output that lets the most work run; empty if steps use the output as data too.
   *
   * @param source the expression that the job gives it
   * @param scopes one for each way in which the event can happen
   */
  Optional<String> decide(String key, String output, String source, List<Scope> scopes) {
    String path = (key + ".outputs." + output).toLowerCase(Locale.ROOT);
    List<Reader> all = readers.getOrDefault(path, List.of());
    String conditions = all.stream().map(Reader::text).collect(Collectors.joining("\n"));
    boolean yesOrNo =
        Pattern.compile("(?i)\\." + Pattern.quote(output) + "\\s*[=!]=\\s*'?(true|false|yes|no)\\b")
            .matcher(conditions)
            .find();
    if ((usedAsData.contains(path) && !yesOrNo)
        || (path + source).matches("(?is).*cache[-_]?hit.*")
        || !(all.stream().anyMatch(Reader::isJob) || ABOUT_CHANGES.matcher(path).find())) {
      return Optional.empty();
    }
    int sign = ABOUT_PUBLISHING.matcher(output).find() ? -1 : 1;
    Map<String, Long> scores = new LinkedHashMap<>();
    candidates(conditions)
        .forEach(value -> scores.put(value, sign * score(all, "needs." + path, value, scopes)));
    return scores.keySet().stream().max(Comparator.comparing(scores::get));
  }

  /**
   * The values to try: plain answers, then a list and an object that hold whatever the conditions
   * look for.
   */
  private static List<String> candidates(String conditions) {
    List<String> literals =
        LITERAL
            .matcher(conditions)
            .results()
            .map(found -> found.group(1))
            .distinct()
            .limit(100)
            .toList();
    ObjectNode object = Json.MAPPER.createObjectNode();
    Pattern.compile("\\)\\.([\\w-]+)")
        .matcher(conditions)
        .results()
        .forEach(member -> object.put(member.group(1), true));
    List<String> values = new ArrayList<>(List.of("true", "false", "1"));
    values.addAll(literals);
    values.addAll(List.of(Json.MAPPER.valueToTree(literals).toString(), object.toString(), ""));
    return values;
  }

  /** How much work a value lets run. Work that is certain to run counts double. */
  private static long score(List<Reader> readers, String path, String value, List<Scope> scopes) {
    List<Scope> tried = scopes.stream().map(scope -> scope.settling(path, value)).toList();
    return readers.stream()
        .mapToLong(
            reader ->
                (long) reader.weight()
                    * tried.stream()
                        .map(scope -> scope.condition(reader.owner()))
                        .mapToInt(holds -> !holds.mayBeTrue() ? 0 : holds.json() == null ? 1 : 2)
                        .max()
                        .orElse(0))
        .sum();
  }
}
