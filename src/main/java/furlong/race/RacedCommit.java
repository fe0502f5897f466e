package furlong.race;

import static java.util.Objects.requireNonNull;

import furlong.git.Checkout;
import furlong.git.Snapshot;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import furlong.workflow.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The user's repository at the commit to be raced. It is only ever read. */
record RacedCommit(Checkout checkout, String commit) {
  static RacedCommit at(Environment environment, String ref)
      throws IOException, InterruptedException {
    Checkout checkout = Checkout.current(environment, "race");
    String commit =
        checkout
            .commit(ref)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "this checkout has no commit \""
                            + ref
                            + "\"; fetch it, or give --ref a branch, tag or commit"));
    return new RacedCommit(checkout, commit);
  }

  Snapshot snapshot() {
    return new Snapshot(checkout.git(), commit);
  }

  /**
   * The path in the repository of a workflow that is given by its path, its file name or its name.
   */
  String workflow(String typed, Environment environment) throws IOException, InterruptedException {
    Path given = environment.directory().toRealPath().resolve(typed).normalize();
    Path inRepository =
        checkout.root().relativize(Files.exists(given) ? given.toRealPath() : given);
    String inFolder = Snapshot.WORKFLOWS + typed;
    for (String path :
        List.of(inFolder, inFolder + ".yml", inFolder + ".yaml", inRepository.toString())) {
      if (snapshot().read(path).isPresent()) {
        return path;
      }
    }
    if (Files.isRegularFile(given)) {
      throw new BadInputException(
          typed
              + " is not in commit "
              + shortCommit()
              + "; commit and push it, since a race runs one commit");
    }
    Map<String, byte[]> files = snapshot().workflowFiles();
    List<String> named =
        files.keySet().stream()
            .filter(path -> isNamed(path, requireNonNull(files.get(path)), typed))
            .toList();
    if (named.size() == 1) {
      return named.get(0);
    }
    List<String> known =
        files.keySet().stream()
            .map(path -> typed.contains("/") ? path : path.substring(Snapshot.WORKFLOWS.length()))
            .toList();
    throw new BadInputException(
        "commit " + shortCommit() + ": " + Names.unknown("workflow", typed, known));
  }

  String shortCommit() {
    return commit.substring(0, 12);
  }

  private static boolean isNamed(String path, byte[] bytes, String name) {
    try {
      return YamlReader.read(path, bytes).get("name").text().equalsIgnoreCase(name);
    } catch (BadInputException e) {
      return false;
    }
  }
}
