package furlong.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlEditor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One value to set in a workflow. The same edit can be made to the tree, which always works and is
 * what a replay reads, and to the text, which is what a patch holds.
 *
 * @param keys the way to the value, with an item of a sequence by its number
 * @param value a text as YAML spells it, or a map of such values
 * @param after the key that a new one should follow, if that is there
 * @param formerKey the key whose place it takes; absent if there is none
 */
public record Edit(
    String path, List<String> keys, Object value, String after, @Nullable String formerKey) {
  private static final String BOM = "\uFEFF";

  /** One file's text, before and after. */
  public record Texts(String before, String after) {}

  public static Edit set(WorkflowFile file, List<String> keys, Object value, String after) {
    return new Edit(file.path(), keys, value, after, null);
  }

  /** Sets a key of a job. */
  public static Edit set(Job job, String key, Object value, String after) {
    return set(job.file(), List.of("jobs", job.id(), key), value, after);
  }

  /** Sets a key within one of a job's steps, such as an input under {@code with}. */
  public static Edit inStep(Job job, int step, String section, String key, String value) {
    return set(
        job.file(),
        List.of("jobs", job.id(), "steps", Integer.toString(step), section, key),
        value,
        "");
  }

  /** Puts a new step before one of a job's, which must not be its first. */
  public static Edit stepBefore(Job job, int step, Map<String, ?> added) {
    return set(job.file(), List.of("jobs", job.id(), "steps", YamlEditor.BEFORE + step), added, "");
  }

  /** Gives a job other labels; empty if its {@code runs-on} is an expression or a group. */
  public static Optional<Edit> runner(Job job, List<String> labels) {
    Yaml old = job.yaml().get("runs-on");
    if (old.texts().isEmpty() || old.texts().stream().anyMatch(label -> label.contains("${{"))) {
      return Optional.empty();
    }
    boolean inList = old instanceof Yaml.Sequence && old.items().size() == 1 && labels.size() == 1;
    return Optional.of(
        set(
            job.file(),
            inList
                ? List.of("jobs", job.id(), "runs-on", "0")
                : List.of("jobs", job.id(), "runs-on"),
            labels.size() == 1 ? spelt(labels.get(0)) : list(labels),
            ""));
  }

  /** Names as a sequence on one line. */
  public static String list(List<String> names) {
    return names.stream().map(Edit::spelt).collect(joining(", ", "[", "]"));
  }

  /** A name that YAML could take for anything but text is quoted. */
  public static String spelt(String name) {
    return name.matches("(?i)(?!(true|false|null)$)[a-z_][\\w./-]*")
        ? name
        : "'" + name.replace("'", "''") + "'";
  }

  /** Whether one of the two would undo the other. */
  public boolean conflictsWith(Edit other) {
    int shared = Math.min(keys.size(), other.keys.size());
    return path.equals(other.path) && keys.subList(0, shared).equals(other.keys.subList(0, shared));
  }

  public static Workflows apply(List<Edit> edits, Workflows files) {
    Map<String, WorkflowFile> changed = new HashMap<>();
    for (Edit edit : inOrder(edits)) {
      Yaml root = changed.getOrDefault(edit.path, files.file(edit.path).orElseThrow()).root();
      root =
          edit.formerKey == null
              ? root
              : YamlEditor.renamed(root, edit.parent(), edit.formerKey, edit.key());
      changed.put(
          edit.path, new WorkflowFile(edit.path, YamlEditor.with(root, edit.keys, edit.value)));
    }
    return changed.isEmpty() ? files : files.with(changed.values());
  }

  /**
   * The files that these edits change, by path; empty if one of them would change anything else
   * too.
   */
  public static Optional<SortedMap<String, Texts>> applyToTexts(List<Edit> edits, Workflows files) {
    SortedMap<String, Texts> texts = new TreeMap<>();
    for (Edit edit : inOrder(edits)) {
      byte[] content = files.text(edit.path).orElse(null);
      String original = content == null ? "" : new String(content, UTF_8);
      if (!Arrays.equals(content, original.getBytes(UTF_8))) {
        return Optional.empty();
      }
      String text = texts.getOrDefault(edit.path, new Texts(original, original)).after();
      String mark = text.startsWith(BOM) ? BOM : "";
      Optional<String> edited = edit.applyTo(text.substring(mark.length())).map(mark::concat);
      if (edited.isEmpty()) {
        return Optional.empty();
      }
      texts.put(edit.path, new Texts(original, edited.get()));
    }
    return Optional.of(texts);
  }

  /** A new step moves those after it, so new steps come last, and the latest first. */
  private static List<Edit> inOrder(List<Edit> edits) {
    return edits.stream()
        .sorted(
            Comparator.comparingInt(
                edit ->
                    edit.key().startsWith(YamlEditor.BEFORE)
                        ? Integer.MAX_VALUE - Integer.parseInt(edit.key())
                        : 0))
        .toList();
  }

  private Optional<String> applyTo(String text) {
    return (formerKey == null
            ? Optional.of(text)
            : new YamlEditor(text).rename(parent(), formerKey, key()))
        .flatMap(renamed -> new YamlEditor(renamed).set(keys, value, after));
  }

  private List<String> parent() {
    return keys.subList(0, keys.size() - 1);
  }

  private String key() {
    return keys.get(keys.size() - 1);
  }
}
