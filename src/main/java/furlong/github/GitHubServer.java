package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The API for a command that reads the history of many repositories within one allowance of
 * requests. Only one thread may use it.
 */
public final class GitHubServer {
  private static final Pattern ORGANISATION = Pattern.compile("\\w[\\w-]*");

  private final Sender sender;

  /**
   * A repository as its organisation lists it.
   *
   * @param frozenAt when it was archived, after which nothing ran; absent if it is not
   */
  public record Member(
      GitHubRepository repository, GitHubRepository.Facts facts, @Nullable Instant frozenAt) {}

  /**
   * Finds the token, and sends nothing yet. Within a workflow it leaves part of the quota to the
   * other jobs, and never waits for more on a billed runner.
   *
   * @param say shows the user each wait
   */
  public GitHubServer(Environment environment, Consumer<String> say)
      throws IOException, InterruptedException {
    sender = new Sender(environment, Access.of(environment), say);
    if (sender.access().isInstallationToken()
        || environment.variable("GITHUB_ACTIONS").orElse("").equals("true")) {
      sender.allowance().keepReserve();
    }
  }

  public Allowance allowance() {
    return sender.allowance();
  }

  /** The time by GitHub's clock, once GitHub has answered a request. */
  public Instant now() {
    return sender.now();
  }

  public GitHubRepository repository(String name) {
    return new GitHubRepository(sender, GitHubRepository.checked(name));
  }

  /** The repositories that the token can see, the most recently pushed first. */
  public List<Member> repositoriesOf(String organisation) throws IOException, InterruptedException {
    if (!ORGANISATION.matcher(organisation).matches()) {
      throw new BadInputException(
          "--org takes an organisation's name, such as octo; give a repository with --repo");
    }
    return new Pages<JsonNode>(
            new Client(sender, "orgs", organisation),
            "/repos?per_page=100",
            Permission.READ_CONTENTS,
            "",
            listed -> listed)
        .rest().stream()
            .sorted(
                Comparator.comparing((JsonNode listed) -> listed.path("pushed_at").asText(""))
                    .reversed())
            .map(
                listed ->
                    new Member(
                        repository(listed.path("full_name").asText()),
                        GitHubRepository.facts(listed),
                        listed.path("archived").asBoolean()
                            ? ApiFields.time(listed, "updated_at")
                            : null))
            .toList();
  }
}
