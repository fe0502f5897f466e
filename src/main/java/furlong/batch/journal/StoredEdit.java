package furlong.batch.journal;

import static java.util.Objects.requireNonNull;

import furlong.suite.Edit;
import org.jspecify.annotations.Nullable;

/** One scripted change to a fixture. Its verb says which of the last three members it has. */
record StoredEdit(
    String verb,
    String where,
    String path,
    @Nullable String find,
    @Nullable String text,
    @Nullable String to) {
  static StoredEdit of(Edit edit) {
    String where = edit.where();
    String path = edit.path();
    if (edit instanceof Edit.Append append) {
      return new StoredEdit("append", where, path, null, append.text(), null);
    } else if (edit instanceof Edit.Create create) {
      return new StoredEdit("create", where, path, null, create.text(), null);
    } else if (edit instanceof Edit.Delete) {
      return new StoredEdit("delete", where, path, null, null, null);
    } else if (edit instanceof Edit.Chmod chmod) {
      return new StoredEdit("chmod", where, path, null, null, chmod.mode());
    } else if (edit instanceof Edit.Link link) {
      return new StoredEdit("link", where, path, null, null, link.to());
    } else if (edit instanceof Edit.Rename rename) {
      return new StoredEdit("rename", where, path, null, null, rename.to());
    }
    Edit.Replace replace = (Edit.Replace) edit;
    return new StoredEdit("replace", where, path, replace.find(), replace.text(), null);
  }

  Edit toEdit() {
    return switch (verb) {
      case "append" -> new Edit.Append(where, path, requireNonNull(text));
      case "create" -> new Edit.Create(where, path, requireNonNull(text));
      case "delete" -> new Edit.Delete(where, path);
      case "chmod" -> new Edit.Chmod(where, path, Edit.Chmod.EXECUTABLE.equals(to));
      case "link" -> new Edit.Link(where, path, requireNonNull(to));
      case "rename" -> new Edit.Rename(where, path, requireNonNull(to));
      case "replace" -> new Edit.Replace(where, path, requireNonNull(find), requireNonNull(text));
      default -> throw new IllegalArgumentException("unknown verb: " + verb);
    };
  }
}
