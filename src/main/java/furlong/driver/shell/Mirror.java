package furlong.driver.shell;

import static furlong.support.process.Words.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import furlong.git.CheckoutFiles;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A remote copy of the user's checkout. Beside its {@code files} lie {@code paths}, which lists
 * what was sent, and {@code stamp}, which dates and names the last complete sync. Files that a
 * command made there, such as build output, are left alone.
 */
final class Mirror {
  /** Prints the stamp, then each sent file that has changed or gone since. */
  private static final String SCAN =
      """
      [ -f ../stamp ] || exit 0
      printf '%s\\0' "$(<../stamp)"
      xargs -0 sh -c 'exec find "$@" -prune -cnewer ../stamp -print0' sh <../paths 2>/dev/null ||
        while IFS= read -r -d '' file; do
          [ -e "$file" ] || [ -L "$file" ] || printf '%s\\0' "$file"
        done <../paths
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

  /** A change in the same tick of the file system's clock would not look newer than the stamp. */
  private static final String AWAIT_TICK =
      "until echo >../tick; [ ../tick -nt ../stamp ]; do sleep 0.002; done";

  private final Environment environment;
  private final CheckoutFiles checkout;
  private String stamp = "";
  private Map<String, Long> sent = Map.of();
  private boolean unsaved;

  Mirror(Environment environment, CheckoutFiles checkout) {
    this.environment = environment;
    this.checkout = checkout;
  }

  /** Brings the copy in {@code directory} up to date, and gives the place to run a command in. */
  String sync(SshConnection link, String directory, Timeline timeline)
      throws IOException, InterruptedException {
    String files = directory + "/files";
    String enter = "[ -d @ ] || mkdir -p @; cd @\n".replace("@", quote(files));
    // Both sides are scanned at once.
    link.send(enter + SCAN, "");
    Map<String, Long> here = timeline.measureSync("manifest", () -> checkout.scan(environment));
    List<String> there =
        CheckoutFiles.names(timeline.measureSync("fingerprint_remote", link::receive).bytes());
    boolean known = !there.isEmpty() && there.get(0).equals(stamp);
    if (known && there.size() == 1 && here.equals(sent)) {
      timeline.skipSync();
      return files + "/" + checkout.prefix();
    }
    stamp = "";
    Set<String> before = known ? sent.keySet() : listed(link, enter);
    Set<String> touched = new HashSet<>(there);
    List<String> stale =
        here.entrySet().stream()
            .filter(
                file ->
                    !known
                        || touched.contains(file.getKey())
                        || !file.getValue().equals(sent.get(file.getKey())))
            .map(Map.Entry::getKey)
            .toList();
    List<String> gone = before.stream().filter(name -> !here.containsKey(name)).toList();
    link.run(enter + "rm -f ../stamp");
    if (!gone.isEmpty()) {
      timeline.timeSync("prune", () -> link.run(enter + PRUNE, list(gone)));
    }
    if (!known || !gone.isEmpty() || before.size() != here.size()) {
      timeline.timeSync(
          "manifest_write",
          () -> link.run(enter + "cat >../next; mv -f ../next ../paths", list(here.keySet())));
    }
    if (!stale.isEmpty()) {
      // These are known to differ, even where size and time agree.
      List<String> options = List.of("--ignore-times", "--force", "--from0", "--files-from=-");
      timeline.timeSync("rsync", () -> link.rsync(checkout.root(), files, options, list(stale)));
    }
    String next = UUID.randomUUID().toString();
    timeline.timeSync(
        "finalize", () -> link.run(enter + "echo " + next + " >../stamp\n" + AWAIT_TICK));
    stamp = next;
    sent = here;
    unsaved = true;
    return files + "/" + checkout.prefix();
  }

  /** Recalls what an earlier process sent. Without it, every file is sent again. */
  void load(Path file) throws IOException {
    List<String> saved =
        Files.exists(file) ? CheckoutFiles.names(Files.readString(file, ISO_8859_1)) : List.of();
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

  /** What any earlier sync sent. A name that could lead out of the directory is not believed. */
  private static Set<String> listed(SshConnection link, String enter)
      throws IOException, InterruptedException {
    return CheckoutFiles.names(link.run(enter + "[ ! -f ../paths ] || cat ../paths").bytes())
        .stream()
        .filter(name -> name.startsWith("./") && !(name + "/").contains("/../"))
        .collect(Collectors.toSet());
  }

  private static String list(Collection<String> names) {
    return names.isEmpty() ? "" : String.join("\0", names) + "\0";
  }
}
