package furlong.history.importing;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.git.Snapshot;
import furlong.github.GitHubRepository;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.time.Days;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A repository's workflows, which are asked for only once something needs them. */
final class ListedWorkflows {
  private final GitHubRepository repository;
  private @Nullable List<JsonNode> listed;

  /**
   * @param id the file name or number by which the API knows it
   */
  record Chosen(String id, String path) {}

  ListedWorkflows(GitHubRepository repository) {
    this.repository = repository;
  }

  /**
   * Whether what the user typed is this workflow's name, path or file name, with or without its
   * ending.
   */
  static boolean isMeant(String typed, String name, String path) {
    return typed.equalsIgnoreCase(name)
        || (!path.isEmpty()
            && (fileName(typed).equals(fileName(path))
                || typed.equals(fileName(path).replaceFirst("\\.ya?ml$", ""))));
  }

  /** The workflows that the user means, of which there are several where they share a name. */
  List<Chosen> resolve(String typed) throws IOException, InterruptedException {
    // A file that has been deleted is not listed, and may still have runs.
    if (typed.matches(".*\\.ya?ml")) {
      return List.of(new Chosen(fileName(typed), Snapshot.WORKFLOWS + fileName(typed)));
    }
    List<Chosen> chosen =
        all().stream()
            .filter(
                each ->
                    typed.equals(each.path("id").asText())
                        || isMeant(typed, each.path("name").asText(), each.path("path").asText()))
            .map(each -> new Chosen(each.path("id").asText(), each.path("path").asText()))
            .toList();
    if (chosen.isEmpty()) {
      throw new BadInputException(
          repository.name()
              + ": "
              + Names.unknown(
                  "workflow",
                  typed,
                  all().stream().map(each -> each.path("name").asText()).toList()));
    }
    return chosen;
  }

  /**
   * Today's name of the workflow at a path; empty if it is not listed. A run's own name can be its
   * {@code run-name}, which would make each run a series of its own.
   */
  String nameOf(String path) throws IOException, InterruptedException {
    return all().stream()
        .filter(each -> each.path("path").asText().equals(path))
        .map(each -> each.path("name").asText(""))
        .findFirst()
        .orElse("");
  }

  /** When the repository got the first of the workflows that it has now. */
  Optional<Instant> firstCreated() throws IOException, InterruptedException {
    return all().stream()
        .flatMap(each -> Days.timestamp(each.path("created_at").asText()).stream())
        .min(Comparator.naturalOrder());
  }

  private List<JsonNode> all() throws IOException, InterruptedException {
    if (listed == null) {
      try {
        listed = repository.listing("/actions/workflows?per_page=100", "/workflows").rest();
      } catch (BadInputException refused) {
        // Runs have names too. A token that cannot read Actions is refused at the listing of runs.
        listed = List.of();
      }
    }
    return listed;
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
