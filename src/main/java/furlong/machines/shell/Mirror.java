package furlong.machines.shell;

import static furlong.support.process.Words.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import furlong.git.CheckoutCopy;
import furlong.git.CheckoutFiles.Entry;
import furlong.git.CheckoutFiles.Kind;
import furlong.git.FileNames;
import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A remote copy of the user's checkout. Beside its {@code files} lie {@code paths}, which lists
 * what was sent, and {@code stamp}, which dates and names the last complete sync. Files that a
 * command made there, such as build output, are left alone, except those that tell git its state.
 */
final class Mirror {
  /** The line that ends the first of the scan's two lists. No file can have this name. */
  private static final String DIVIDER = "/";

  /**
   * Prints what the git directories named on stdin hold besides objects, the divider, the stamp,
   * and each sent file that has changed or gone since. Busybox cannot compare an inode's time with
   * a file's, and gives it in whole seconds, so there the stamp's own second counts as later.
   */
  private static final String SCAN =
      """
      set -o pipefail; shopt -s dotglob nullglob
      list() {
        for file in "$1"/*; do
          if [ -L "$file" ] || [ ! -d "$file" ]; then printf '%s\\0' "$file"
          elif [[ $file != */.git/objects ]]; then list "$file"; fi
        done
      }
      while IFS= read -r -d '' top; do list "$top"; done
      printf '/\\0'
      [ -f ../stamp ] || exit 0
      printf '%s\\0' "$(<../stamp)"
      if find ../stamp -cnewer ../stamp 2>/dev/null; then
        changed() { xargs -0 sh -c 'exec find "$@" -prune -cnewer ../stamp -print0' sh; }
      else
        since=$(stat -c %Y ../stamp)
        changed() {
          xargs -0 stat -c '%Z %n' |
            awk -v since="$since" '$1 >= since { sub(/^[0-9]+ /, ""); print }' | tr '\\n' '\\000'
        }
      fi
      if ! changed <../paths 2>/dev/null; then
        while IFS= read -r -d '' file; do
          if [ -e "$file" ] || [ -L "$file" ]; then printf '%s\\0' "$file" >&3
          else printf '%s\\0' "$file"; fi
        done <../paths 3>../present
        [ ! -s ../present ] || changed <../present
      fi
      """;

  /** Deletes the files named on stdin, but none behind a link that a command put in the way. */
  private static final String PRUNE =
      """
      top=$(pwd -P)
      while IFS= read -r -d '' file; do
        parent=${file%/*}
        if cd -P "$top/$parent" 2>/dev/null && [ "$PWD" = "$top${parent#.}" ]; then
          printf '%s\\0' "$file"
          printf '%s\\0' "$parent" >&3
        fi
      done >../gone 3>../emptied
      cd "$top"
      xargs -0 rm -rf <../gone
      xargs -0 rmdir -p <../emptied 2>/dev/null || true
      """;

  /**
   * Bash that waits for the file system's clock to tick. A change in the same tick as the stamp
   * would not look newer than the stamp.
   */
  private static final String AWAIT_TICK =
      "until echo >../tick; [ ../tick -nt ../stamp ]; do sleep 0.002; done";

  private String stamp = "";
  private Map<String, Long> sent = Map.of();
  private @Nullable CheckoutCopy sentWhole;
  private boolean unsaved;

  /** Makes {@code directory/files} hold the copy. */
  void sync(CheckoutCopy copy, SshConnection connection, String directory, Timeline timeline)
      throws IOException, InterruptedException {
    String files = directory + "/files";
    String enter = "[ -d @ ] || mkdir -p @; cd @\n".replace("@", quote(files));
    List<String> scanned =
        FileNames.split(
            timeline
                .measureSync(
                    "fingerprint_remote",
                    () -> connection.run(enter + SCAN, FileNames.join(copy.gitDirectories())))
                .bytes());
    List<String> there = scanned.subList(scanned.indexOf(DIVIDER) + 1, scanned.size());
    if (there.isEmpty() || !there.get(0).equals(stamp)) {
      stamp = "";
    }
    Map<String, Entry> here = copy.entries();
    List<String> strangers =
        scanned.subList(0, scanned.indexOf(DIVIDER)).stream()
            .filter(name -> !here.containsKey(name))
            .toList();
    if (!stamp.isEmpty()
        && there.size() == 1
        && strangers.isEmpty()
        && (copy.equals(sentWhole) || versions(copy).equals(sent))) {
      sentWhole = copy;
      timeline.skipSync();
      return;
    }
    boolean known = !stamp.isEmpty();
    stamp = "";
    Set<String> before = known ? sent.keySet() : listed(connection, enter);
    List<String> stale = known ? stale(here, new HashSet<>(there)) : List.copyOf(here.keySet());
    Set<String> gone = new LinkedHashSet<>(strangers);
    before.stream().filter(name -> !here.containsKey(name)).forEach(gone::add);
    stale.stream()
        .filter(before::contains)
        .filter(name -> requireNonNull(here.get(name)).kind() == Kind.EMPTY_DIRECTORY)
        .forEach(gone::add);
    connection.run(enter + "rm -f ../stamp\n" + (known ? "" : Scripts.fenceGit(directory)));
    if (!gone.isEmpty()) {
      timeline.timeSync("prune", () -> connection.run(enter + PRUNE, FileNames.join(gone)));
    }
    if (!known || !before.equals(here.keySet())) {
      timeline.timeSync(
          "manifest_write",
          () ->
              connection.run(
                  enter + "cat >../next; mv -f ../next ../paths", FileNames.join(here.keySet())));
    }
    if (!stale.isEmpty()) {
      timeline.timeSync("rsync", () -> send(copy, stale, connection, files));
    }
    String next = UUID.randomUUID().toString();
    timeline.timeSync(
        "finalize", () -> connection.run(enter + "echo " + next + " >../stamp\n" + AWAIT_TICK));
    stamp = next;
    sent = copy.equals(sentWhole) ? sent : versions(copy);
    sentWhole = copy;
    unsaved = true;
  }

  /** Recalls what an earlier process sent. Without that file, every file is sent again. */
  void load(Path file) throws IOException {
    List<String> saved =
        Files.exists(file) ? FileNames.split(Files.readString(file, ISO_8859_1)) : List.of();
    Map<String, Long> files = new HashMap<>();
    try {
      for (int i = 1; i + 1 < saved.size(); i += 2) {
        files.put(saved.get(i), Long.valueOf(saved.get(i + 1)));
      }
    } catch (NumberFormatException damaged) {
      return;
    }
    stamp = saved.isEmpty() ? "" : saved.get(0);
    sent = files;
  }

  void save(Path file) throws IOException {
    if (unsaved && !stamp.isEmpty()) {
      StringBuilder text = new StringBuilder(stamp).append('\0');
      sent.forEach((name, time) -> text.append(name).append('\0').append(time).append('\0'));
      Disk.privateDirectory(requireNonNull(file.getParent()));
      Disk.write(file, true, out -> out.write(text.toString().getBytes(ISO_8859_1)));
      unsaved = false;
    }
  }

  /** Busybox reports names line by line, so one with a line feed comes in pieces. */
  private List<String> stale(Map<String, Entry> here, Set<String> touched) {
    return here.entrySet().stream()
        .filter(
            file ->
                touched.contains(file.getKey())
                    || file.getKey().indexOf('\n') >= 0
                    || !Long.valueOf(file.getValue().version()).equals(sent.get(file.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Sends the named files, which are known to differ even where their size and time agree. */
  private static void send(
      CheckoutCopy copy, List<String> names, SshConnection connection, String to)
      throws IOException, InterruptedException {
    Map<Path, List<String>> bySource =
        names.stream().collect(Collectors.groupingBy(copy::sourceOf));
    for (Map.Entry<Path, List<String>> some : bySource.entrySet()) {
      // The rsync of macOS follows a link that it is given by name, and fails if that dangles.
      boolean whole = some.getKey().equals(copy.links());
      Stream<String> which =
          whole ? Stream.of("--recursive") : Stream.of("--from0", "--files-from=-");
      connection.rsync(
          some.getKey(),
          to,
          Stream.concat(Stream.of("--ignore-times", "--force"), which).toList(),
          whole ? "" : FileNames.join(some.getValue()));
    }
  }

  private static Map<String, Long> versions(CheckoutCopy copy) {
    return copy.entries().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> file.getValue().version()));
  }

  /**
   * The names that any earlier sync sent. A name that could lead out of the directory is not
   * believed.
   */
  private static Set<String> listed(SshConnection connection, String enter)
      throws IOException, InterruptedException {
    return FileNames.split(connection.run(enter + "[ ! -f ../paths ] || cat ../paths").bytes())
        .stream()
        .filter(name -> name.startsWith("./") && !(name + "/").contains("/../"))
        .collect(Collectors.toSet());
  }
}
