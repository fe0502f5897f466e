package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Exit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A diff that the user has saved.
 *
 * @param name as the user typed it
 * @param text one character for each byte, since a diff can hold files in any encoding
 */
public record PatchFile(String name, String text) {
  private static final int LARGEST_PATCH = 10 << 20;

  /** git ends these lines with LF even in the diff of a CRLF file, so an editor added the CR. */
  private static final Pattern CONVERTED = Pattern.compile("(?m)^\\+\\+\\+ .*\r\n");

  public static PatchFile read(Path file, Environment environment) throws IOException {
    String text;
    try (InputStream in = Files.newInputStream(environment.resolve(file))) {
      text = new String(in.readNBytes(LARGEST_PATCH + 1), ISO_8859_1);
    }
    if (text.length() > LARGEST_PATCH) {
      throw new BadInputException(
          file + ": the patch is larger than the limit of 10 MiB; give a smaller change");
    }
    return new PatchFile(
        file.toString(),
        (CONVERTED.matcher(text).find() ? text.replace("\r\n", "\n") : text)
            .replaceFirst("^\u00EF\u00BB\u00BF", ""));
  }

  /**
   * What it would make of the files under a directory, which stay as they are.
   *
   * @return the content of each file that it touches, by path; empty for one that it deletes
   */
  public Map<String, Optional<byte[]>> appliedTo(Path root, Environment environment)
      throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("furlong-patch");
    try {
      Git git = new Git(environment, scratch);
      git.run("init", "--quiet");
      // Read backwards, a rename gives its old name.
      List<String> paths =
          (run(git, "--numstat", "-z").text() + run(git, "--numstat", "-z", "--reverse").text())
              .transform(listing -> Stream.of(listing.split("\0", -1)))
              .map(line -> line.replaceFirst("^\\S+\t\\S+\t", ""))
              .filter(
                  path ->
                      !path.isEmpty()
                          && scratch.resolve(path).normalize().startsWith(scratch)
                          && !path.startsWith(".git/"))
              .distinct()
              .toList();
      for (String path : paths) {
        if (Files.isRegularFile(root.resolve(path))) {
          FileUtils.copyFile(root.resolve(path).toFile(), scratch.resolve(path).toFile());
        }
      }
      apply(git, "your files", "give one that you have not applied yet");
      Map<String, Optional<byte[]>> files = new HashMap<>();
      for (String path : paths) {
        files.put(
            path,
            Files.isRegularFile(scratch.resolve(path), LinkOption.NOFOLLOW_LINKS)
                ? Optional.of(Files.readAllBytes(scratch.resolve(path)))
                : Optional.empty());
      }
      return files;
    } finally {
      Disk.remove(scratch);
    }
  }

  /** Applies it where this git runs. The other arguments word the refusal. */
  void apply(Git git, String target, String remedy) throws IOException, InterruptedException {
    Answer answer = run(git, "--whitespace=nowarn");
    if (!answer.succeeded()) {
      throw new BadInputException(
          name
              + " does not apply to "
              + target
              + " ("
              + answer.errors().strip().replace("error: ", "").replace("\n", "; ")
              + "); make it with `git diff` or `furlong audit --patch`, and "
              + remedy);
    }
  }

  private record Answer(boolean succeeded, String text, String errors) {}

  private Answer run(Git git, String... options) throws IOException, InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Exit exit =
        git
            .command(Stream.concat(Stream.of("apply"), Stream.of(options)).toArray(String[]::new))
            .stream(new ByteArrayInputStream(text.getBytes(ISO_8859_1)), out, errors);
    return new Answer(exit.succeeded(), out.toString(UTF_8), errors.toString(UTF_8));
  }
}
