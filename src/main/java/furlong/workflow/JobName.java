package furlong.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What GitHub calls a job. For a job {@code test} with the matrix {@code os: [linux]}, that is
 * {@code test (linux)}; with a {@code name} that reads the matrix, it is that name alone; and
 * inside a workflow that the job {@code ci} calls, it is {@code ci / test (linux)}.
 *
 * <p>A name here is a pattern, in which {@link #ANY} stands for what only the run can tell.
 */
public final class JobName {
  public static final String ANY = "${{}}";

  /** GitHub puts this between the names of a caller and of the job that it calls. */
  public static final String CALLS = " / ";

  /** GitHub cuts a name short at about 100 characters, and ends it with three dots. */
  private static final int SHORTEST_CUT = 90;

  private static final String CUT = "...";

  private static final Pattern BETWEEN = Pattern.compile(ANY, Pattern.LITERAL);

  private JobName() {}

  /** The job's own name, without the values of its matrix. */
  public static String own(String id, Yaml job, Scope scope) {
    String name = job.get("name").text();
    return Template.parse("", name.isBlank() ? id : name).text(scope, ANY).strip();
  }

  /** The pattern that fits every leg of a job with this name. */
  public static String anyLeg(String own) {
    return own + " (" + ANY + ")";
  }

  /**
   * The names that one leg may have, the likeliest first. Unless the job's name reads the matrix,
   * GitHub adds the values of the leg's axes, or all its values if {@code include} made it.
   */
  public static List<String> of(String id, Yaml job, JsonNode matrix, JsonNode leg, Scope scope) {
    String own = own(id, job, scope);
    if (!job.has("strategy") || (leg.isObject() && leg.isEmpty())) {
      return List.of(own);
    }
    Stream<JsonNode> axes =
        leg.propertyStream().filter(value -> matrix.has(value.getKey())).map(Map.Entry::getValue);
    List<String> names =
        new ArrayList<>(
            leg.isObject()
                ? List.of(own + values(axes), own + values(leg.valueStream()))
                : List.of(anyLeg(own)));
    names.add(job.get("name").text().contains("matrix") ? 0 : names.size(), own);
    return names.stream().filter(name -> !name.endsWith(" ()")).distinct().toList();
  }

  /** How many characters of a shown name the pattern spells out; -1 if it cannot be that name. */
  public static int fit(String pattern, String shown) {
    boolean cut = shown.length() >= SHORTEST_CUT && shown.endsWith(CUT);
    String text = cut ? shown.substring(0, shown.length() - CUT.length()) : shown;
    if (!pattern.contains(ANY)) {
      return (cut ? pattern.startsWith(text) : pattern.equals(text)) ? text.length() : -1;
    }
    String[] parts = BETWEEN.split(pattern, -1);
    // GitHub trims a name, so a space beside an empty value may be gone.
    String first = parts[0].strip();
    if (!text.startsWith(first)) {
      return cut && first.startsWith(text) ? text.length() : -1;
    }
    int at = first.length();
    int spelt = at;
    for (int i = 1; i < parts.length; i++) {
      String part = parts[i].strip();
      boolean last = i == parts.length - 1;
      int found =
          last && !cut
              ? (text.endsWith(part) ? text.length() - part.length() : -1)
              : text.indexOf(part, at);
      if (found < at) {
        return cut ? spelt : -1;
      }
      at = found + part.length();
      spelt += part.length();
    }
    return spelt;
  }

  /** A shown name without the values that a matrix added to it. */
  public static String withoutValues(String shown) {
    int values = shown.indexOf(" (");
    boolean leg = values > 0 && (shown.endsWith(")") || shown.endsWith(CUT));
    return leg && !shown.contains(")" + CALLS) ? shown.substring(0, values) : shown;
  }

  private static String values(Stream<JsonNode> values) {
    return " (" + String.join(", ", texts(values)) + ")";
  }

  /** Values of a matrix as GitHub spells them in a name. */
  static List<String> texts(Stream<JsonNode> values) {
    return values
        .flatMap(JobName::scalars)
        .map(value -> PartialValue.of(value).at(List.of()).asText().json())
        .map(text -> text == null ? ANY : text.asText())
        .filter(text -> !text.isEmpty())
        .toList();
  }

  private static Stream<JsonNode> scalars(JsonNode value) {
    return value.isContainerNode()
        ? value.valueStream().flatMap(JobName::scalars)
        : Stream.of(value);
  }
}
