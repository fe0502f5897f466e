package furlong.suite;

import static java.util.Objects.requireNonNull;

import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A directory that {@code apply} changes wholly or not at all. */
public final class WorkingCopy {
  private final Path root;

  public WorkingCopy(Path root) {
    this.root = root;
  }

  public boolean isEmpty() throws IOException {
    return !Files.exists(root) || children().isEmpty();
  }

  /** Writes a whole tree into an empty or absent directory. */
  public void fill(Tree tree) throws IOException {
    boolean existed = Files.exists(root);
    try {
      tree.writeTo(root);
    } catch (IOException | RuntimeException e) {
      for (Path made : existed ? children() : List.of(root)) {
        Disk.remove(made);
      }
      throw e;
    }
  }

  /**
   * Edits what is there. It reads only the files that the edits name, so build output beside them
   * costs nothing.
   */
  public void edit(List<Edit> edits) throws IOException {
    Map<String, Tree.Entry> named = new HashMap<>();
    for (Edit edit : edits) {
      load(edit.path(), named);
      if (edit instanceof Edit.Rename rename) {
        load(rename.to(), named);
      }
    }
    Tree before = new Tree(named);
    Tree after = before.apply(edits);
    Tree.Changes changes = after.changesSince(before);
    Path staging = Files.createTempDirectory(root, ".furlong-");
    Deque<List<Path>> moved = new ArrayDeque<>();
    try {
      new Tree(changes.written()).writeTo(staging.resolve("new"));
      for (String path : before.changesSince(after).written().keySet()) {
        move(root.resolve(path), staging.resolve("old").resolve(path), moved);
        prune(root.resolve(path));
      }
      for (String path : changes.written().keySet()) {
        move(staging.resolve("new").resolve(path), root.resolve(path), moved);
      }
    } catch (IOException | RuntimeException e) {
      for (List<Path> step : moved) {
        move(step.get(1), step.get(0), new ArrayDeque<>());
        prune(step.get(1));
      }
      Disk.remove(staging);
      throw e;
    }
    Disk.remove(staging);
  }

  /**
   * Loads the file at the path, the file or link that stands in its way, or what a directory there
   * holds.
   */
  private void load(String path, Map<String, Tree.Entry> into) throws IOException {
    Path file = root;
    for (String part : path.split("/", -1)) {
      file = file.resolve(part);
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        return;
      }
      BasicFileAttributes kind =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!kind.isDirectory()) {
        into.put(root.relativize(file).toString(), Tree.entry(file, kind));
        return;
      }
    }
    Tree.read(file).files().forEach((inner, entry) -> into.put(path + "/" + inner, entry));
  }

  private static void move(Path from, Path to, Deque<List<Path>> moved) throws IOException {
    Files.createDirectories(requireNonNull(to.getParent()));
    Files.move(from, to);
    moved.push(List.of(from, to));
  }

  /**
   * Removes the directories that a deletion left empty. Git has no empty directories, so a branch
   * with the same edits would not have them either.
   */
  private void prune(Path removed) {
    Path directory = removed.getParent();
    while (directory != null && !directory.equals(root) && directory.toFile().delete()) {
      directory = directory.getParent();
    }
  }

  private List<Path> children() throws IOException {
    try (Stream<Path> children = Files.list(root)) {
      return children.toList();
    }
  }
}
