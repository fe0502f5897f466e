package furlong.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.FileMutex;
import furlong.support.process.Output;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Exactly the objects that a repository's refs reach, in two packs. The bulk is packed once and
 * kept in the cache, so after a commit or a fetch only the small rest is packed and sent again.
 */
final class HistoryPacks {
  private final Git git;
  private final Path objects;
  private final Path kept;

  /**
   * @param shallow where the history is cut off, which decides what a commit reaches
   */
  HistoryPacks(Environment environment, Git git, Path objects, String shallow) throws IOException {
    this.git = git;
    this.objects = objects.toRealPath();
    this.kept =
        Disk.privateDirectory(environment.cacheDirectory().resolve("history"))
            .resolve(DigestUtils.sha256Hex(this.objects + "\n" + shallow).substring(0, 16));
  }

  /**
   * @param lasting the tips that are least likely to be rewritten
   * @param target a new {@code objects} directory
   */
  void write(
      Collection<String> lasting, Collection<String> tips, Collection<String> blobs, Path target)
      throws IOException, InterruptedException {
    Files.createDirectories(target.resolve("pack"));
    List<String> bulk;
    FileMutex mutex = FileMutex.lock(Path.of(kept + ".lock"));
    try (mutex) {
      bulk = keepBulk(lasting, tips);
      share(target.resolve("pack"));
    }
    pack(Stream.concat(tips.stream(), blobs.stream()).toList(), bulk, target);
  }

  /**
   * Makes sure that the cache holds a pack of the bulk, and gives the tips that the pack reaches. A
   * pack that holds a dropped commit is made again, because the commit may have been dropped for
   * holding a secret.
   */
  private List<String> keepBulk(Collection<String> lasting, Collection<String> tips)
      throws IOException, InterruptedException {
    Path list = kept.resolve("tips");
    if (Files.exists(list)) {
      List<String> packed = Files.readAllLines(list);
      Output dropped = git.command("rev-list", "-1", "--stdin").capture(range(packed, tips));
      if (!packed.isEmpty() && dropped.exit().succeeded() && dropped.text().isEmpty()) {
        return packed;
      }
      Files.delete(list);
    }
    Disk.remove(kept);
    pack(lasting, List.of(), kept);
    Disk.write(list, true, out -> out.write(range(lasting, List.of())));
    return List.copyOf(lasting);
  }

  private void share(Path target) throws IOException {
    try (Stream<Path> files = Files.list(kept.resolve("pack"))) {
      for (Path file : files.toList()) {
        try {
          Files.createLink(target.resolve(file.getFileName()), file);
        } catch (FileSystemException onAnotherDisk) {
          Files.copy(file, target.resolve(file.getFileName()));
        }
      }
    }
  }

  /**
   * Packs the wanted objects into the target. Git makes a pack among its own objects, so the target
   * is given to git as its object directory. With one thread git makes the same pack each time, and
   * it does not fetch a partial clone's missing objects.
   */
  private void pack(Collection<String> wanted, Collection<String> known, Path target)
      throws IOException, InterruptedException {
    Files.createDirectories(target.resolve("pack"));
    git.command(
            "pack-objects",
            "--quiet",
            "--revs",
            "--threads=1",
            "--delta-base-offset",
            "--missing=allow-any",
            target.resolve("pack/pack").toString())
        .with(
            Map.of(
                "GIT_OBJECT_DIRECTORY", target.toString(),
                "GIT_ALTERNATE_OBJECT_DIRECTORIES", PortableGitDirectory.quote(objects.toString())))
        .capture(range(wanted, known))
        .orFail("cannot pack the history in " + objects + "; check it with git fsck");
  }

  private static byte[] range(Collection<String> wanted, Collection<String> known) {
    return Stream.concat(wanted.stream(), known.stream().map(id -> "^" + id))
        .map(line -> line + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }
}
