package furlong.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The one edit engine. It works on bytes in memory, so a list of edits changes everything or
 * nothing.
 */
final class Editor {
  private final NavigableMap<String, Tree.Entry> files;

  Editor(Map<String, Tree.Entry> files) {
    this.files = new TreeMap<>(files);
  }

  /** Why a path cannot name a file within a fixture, if it cannot. */
  static Optional<String> pathProblem(String path) {
    List<String> parts = List.of(path.split("/", -1));
    if (path.startsWith("/") || parts.contains("..")) {
      return Optional.of(
          "\"" + path + "\" leaves the fixture; give a path within it, with no \"..\"");
    }
    if (parts.stream()
            .anyMatch(part -> part.isEmpty() || part.equals(".") || part.equalsIgnoreCase(".git"))
        || path.contains("\0")) {
      return Optional.of(
          "\"" + path + "\" is not the path of a project's file; write it like src/lib.rs");
    }
    return Optional.empty();
  }

  Map<String, Tree.Entry> apply(List<Edit> edits) {
    for (Edit edit : edits) {
      if (edit instanceof Edit.Append append) {
        rewrite(edit, contents(edit) + raw(append.text()));
      } else if (edit instanceof Edit.Replace replace) {
        replace(replace);
      } else if (edit instanceof Edit.Create create) {
        add(edit, edit.path(), new Tree.Entry(Tree.Mode.FILE, create.text().getBytes(UTF_8)));
      } else if (edit instanceof Edit.Chmod chmod) {
        Tree.Mode mode = chmod.executable() ? Tree.Mode.EXECUTABLE : Tree.Mode.FILE;
        files.put(edit.path(), new Tree.Entry(mode, contents(edit).getBytes(ISO_8859_1)));
      } else if (edit instanceof Edit.Link link) {
        link(link);
      } else {
        Tree.Entry removed = existing(edit);
        files.remove(edit.path());
        if (edit instanceof Edit.Rename rename) {
          add(edit, rename.to(), removed);
        }
      }
    }
    return files;
  }

  private void replace(Edit.Replace edit) {
    String contents = contents(edit);
    String find = raw(edit.find());
    int at = contents.indexOf(find);
    if (at < 0) {
      String remedy =
          contents.replace("\r\n", "\n").contains(find)
              ? "the file has CRLF line ends, so write \\r\\n"
              : "copy it from the file";
      throw refuse(edit, "the text to find does not occur in " + edit.path() + "; " + remedy);
    }
    if (contents.indexOf(find, at + 1) >= 0) {
      throw refuse(
          edit,
          "the text to find occurs more than once in "
              + edit.path()
              + "; make it longer, so that it occurs once");
    }
    rewrite(
        edit,
        contents.substring(0, at) + raw(edit.text()) + contents.substring(at + find.length()));
  }

  private void link(Edit.Link edit) {
    if (edit.to().contains("\0")
        || edit.to().startsWith("/")
        || Path.of(edit.path()).resolveSibling(edit.to()).normalize().startsWith("..")) {
      throw refuse(
          edit,
          "\""
              + edit.to()
              + "\" leaves the fixture; give a path within it, from the link's directory");
    }
    files.computeIfPresent(
        edit.path(), (path, old) -> old.mode() == Tree.Mode.SYMLINK ? null : old);
    add(edit, edit.path(), new Tree.Entry(Tree.Mode.SYMLINK, edit.to().getBytes(UTF_8)));
  }

  private void add(Edit edit, String path, Tree.Entry entry) {
    checkParents(edit, path);
    if (files.containsKey(path) || isDirectory(path)) {
      throw refuse(edit, path + " already exists; choose another path, or delete it first");
    }
    files.put(path, entry);
  }

  private void rewrite(Edit edit, String contents) {
    files.put(edit.path(), new Tree.Entry(existing(edit).mode(), contents.getBytes(ISO_8859_1)));
  }

  /** The file with one character for each byte, so that any encoding comes through untouched. */
  private String contents(Edit edit) {
    Tree.Entry entry = existing(edit);
    if (entry.mode() == Tree.Mode.SYMLINK) {
      throw refuse(
          edit, edit.path() + " is a symlink, which edits never follow; name the file itself");
    }
    return new String(entry.bytes(), ISO_8859_1);
  }

  private static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private Tree.Entry existing(Edit edit) {
    checkParents(edit, edit.path());
    Tree.Entry entry = files.get(edit.path());
    if (entry == null) {
      throw refuse(
          edit,
          isDirectory(edit.path())
              ? edit.path() + " is a directory; name each of its files"
              : Names.unknown("file", edit.path(), files.keySet()));
    }
    return entry;
  }

  private boolean isDirectory(String path) {
    String next = files.ceilingKey(path + "/");
    return next != null && next.startsWith(path + "/");
  }

  private void checkParents(Edit edit, String path) {
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      String parent = path.substring(0, slash);
      Tree.Entry entry = files.get(parent);
      if (entry != null) {
        String why =
            entry.mode() == Tree.Mode.SYMLINK ? "a symlink, which may leave the fixture" : "a file";
        throw refuse(
            edit, path + " goes through " + parent + ", which is " + why + "; give the real path");
      }
    }
  }

  private static BadInputException refuse(Edit edit, String problem) {
    return new BadInputException(edit.where() + ": " + problem);
  }
}
