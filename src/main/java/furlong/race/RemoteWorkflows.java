package furlong.race;

import furlong.github.GitHubRepository;
import furlong.race.copy.CalledWorkflows;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fetches each remote reusable workflow once, so that all arms get the same text. */
final class RemoteWorkflows implements CalledWorkflows.Remote {
  private final Environment environment;
  private final boolean dryRun;
  private final Map<List<String>, Answer> answers = new HashMap<>();

  /** Set once a dry run has failed to reach GitHub, so that it does not try again. */
  private @Nullable Unasked unreachable;

  RemoteWorkflows(Environment environment, boolean dryRun) {
    this.environment = environment;
    this.dryRun = dryRun;
  }

  @Override
  public Answer read(String repository, String path, String ref)
      throws IOException, InterruptedException {
    List<String> key = List.of(repository, path, ref);
    Answer answer = answers.get(key);
    if (answer == null) {
      answer = unreachable != null ? unreachable : fetch(repository, path, ref);
      answers.put(key, answer);
    }
    return answer;
  }

  private Answer fetch(String repository, String path, String ref)
      throws IOException, InterruptedException {
    try {
      return GitHubRepository.open(environment, repository, environment.err()::println)
          .file(path, ref, !dryRun)
          .<Answer>map(bytes -> new Found(ByteBuffer.wrap(bytes)))
          .orElse(new Missing());
    } catch (BadInputException | IOException e) {
      if (!dryRun) {
        throw e;
      }
      unreachable = new Unasked(String.valueOf(e.getMessage()).replaceFirst("(?s)[;\n].*", ""));
      return unreachable;
    }
  }
}
