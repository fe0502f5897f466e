package furlong.suite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.support.input.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code edits} of a scenario or a fixture. */
final class EditReader {
  private static final List<String> VERBS =
      List.of("append", "chmod", "create", "delete", "link", "rename", "replace");

  private final Map<String, String> snippets = new LinkedHashMap<>();

  EditReader(@Nullable Section snippetTable) {
    if (snippetTable != null) {
      snippetTable
          .keys()
          .forEach(
              name ->
                  snippets.put(name, requireNonNullElse(snippetTable.optionalString(name), "")));
    }
  }

  /**
   * The edits, or none at all if one is malformed, because the edits after a malformed one could
   * not be judged.
   */
  List<Edit> read(Section owner) {
    List<Optional<Edit>> edits = owner.sections("edits").stream().map(this::edit).toList();
    return edits.stream().allMatch(Optional::isPresent)
        ? edits.stream().map(Optional::orElseThrow).toList()
        : List.of();
  }

  private Optional<Edit> edit(Section entry) {
    List<String> verbs = VERBS.stream().filter(verb -> entry.value(verb) != null).toList();
    if (verbs.size() != 1) {
      entry.problem("", "an edit needs exactly one of " + String.join(", ", VERBS));
      Stream.of("snippet", "text", "to", "find", "mode").forEach(entry::value);
      entry.finish();
      return Optional.empty();
    }
    String where = entry.where();
    Optional<String> path = path(entry, verbs.get(0));
    Optional<Edit> edit =
        switch (verbs.get(0)) {
          case "append" ->
              text(entry).flatMap(text -> path.map(file -> new Edit.Append(where, file, text)));
          case "create" ->
              text(entry).flatMap(text -> path.map(file -> new Edit.Create(where, file, text)));
          case "delete" -> path.map(file -> new Edit.Delete(where, file));
          case "chmod" ->
              mode(entry).flatMap(mode -> path.map(file -> new Edit.Chmod(where, file, mode)));
          case "link" -> {
            String to = entry.string("to");
            yield path.filter(file -> !to.isBlank()).map(file -> new Edit.Link(where, file, to));
          }
          case "rename" ->
              path(entry, "to").flatMap(to -> path.map(file -> new Edit.Rename(where, file, to)));
          default -> {
            Optional<String> find =
                Optional.ofNullable(entry.require("find") ? entry.optionalString("find") : null);
            yield text(entry)
                .flatMap(
                    text ->
                        find.flatMap(
                            old -> path.map(file -> new Edit.Replace(where, file, old, text))));
          }
        };
    entry.finish();
    return edit;
  }

  private static Optional<String> path(Section entry, String key) {
    String path = entry.string(key).replaceFirst("^(\\./)+", "");
    if (path.isBlank()) {
      return Optional.empty();
    }
    Optional<String> problem = Editor.pathProblem(path);
    problem.ifPresent(what -> entry.problem(key, what));
    return problem.isPresent() ? Optional.empty() : Optional.of(path);
  }

  private static Optional<String> mode(Section entry) {
    if (!entry.require("mode")) {
      return Optional.empty();
    }
    String mode = requireNonNull(entry.value("mode")).toString();
    if (mode.matches("(0|100)?755|\\+x|(0|100)?644|-x")) {
      return Optional.of(
          mode.endsWith(Edit.Chmod.EXECUTABLE) || mode.equals("+x")
              ? Edit.Chmod.EXECUTABLE
              : Edit.Chmod.PLAIN);
    }
    entry.problem("mode", "git keeps only whether a file is executable; give \"755\" or \"644\"");
    return Optional.empty();
  }

  private Optional<String> text(Section entry) {
    String text = entry.optionalString("text");
    String snippet = entry.optionalString("snippet");
    if ((text == null) == (snippet == null)) {
      entry.problem("text", "this edit needs either \"snippet\" or \"text\"");
      return Optional.empty();
    }
    if (snippet != null && !snippets.containsKey(snippet)) {
      entry.problem("snippet", Names.unknown("snippet", snippet, snippets.keySet()));
    }
    return Optional.ofNullable(snippet == null ? text : snippets.get(snippet));
  }
}
