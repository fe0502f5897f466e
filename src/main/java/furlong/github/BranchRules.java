package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import furlong.model.RepositoryRules;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** Reads what a repository's settings demand of its branches. */
public final class BranchRules {
  private static final Set<String> AGAINST_MAKING = Set.of("creation", "deletion");

  private static final Set<String> AGAINST_PUSHING =
      Set.of(
          "update",
          "pull_request",
          "merge_queue",
          "required_status_checks",
          "required_deployments");

  private final Client client;

  /** GitHub signs the commits that an App makes through the API, and none of a user's. */
  private final boolean signsCommits;

  BranchRules(Client client, boolean signsCommits) {
    this.client = client;
    this.signsCommits = signsCommits;
  }

  /**
   * Refuses a branch that the token could not create and delete. The branch need not exist.
   *
   * @param pushedAgain whether it must take further commits too
   * @param messages those of the commits that it will get
   */
  public void check(String branch, boolean pushedAgain, String... messages)
      throws IOException, InterruptedException {
    Map<Long, List<String>> forbidding =
        read("/rules/branches/" + Client.encode(branch) + "?per_page=100")
            .valueStream()
            .filter(
                rule ->
                    AGAINST_MAKING.contains(type(rule))
                        || (pushedAgain && AGAINST_PUSHING.contains(type(rule)))
                        || refusesCommits(rule, branch, List.of(messages)))
            .collect(
                Collectors.groupingBy(
                    rule -> rule.path("ruleset_id").asLong(),
                    TreeMap::new,
                    Collectors.mapping(BranchRules::type, Collectors.toList())));
    for (Map.Entry<Long, List<String>> rules : forbidding.entrySet()) {
      JsonNode ruleset = read("/rulesets/" + rules.getKey());
      if (!Set.of("always", "exempt").contains(ruleset.path("current_user_can_bypass").asText())) {
        throw new BadInputException(
            "the ruleset \""
                + ruleset.path("name").asText(rules.getKey().toString())
                + "\" (rules: "
                + String.join(", ", rules.getValue())
                + ") would keep Furlong from "
                + (rules.getValue().contains("deletion") ? "deleting" : "pushing")
                + " its branch "
                + branch
                + "; exclude bench/* from it under Settings > Rules, or use a token that may bypass it");
      }
    }
  }

  /** Whether a branch that exists has classic protection, or a ruleset. */
  public boolean isProtected(String branch) throws IOException, InterruptedException {
    return read("/branches/" + Client.encode(branch)).path("protected").asBoolean();
  }

  private boolean refusesCommits(JsonNode rule, String branch, List<String> messages) {
    return switch (type(rule)) {
      case "required_signatures" -> !signsCommits;
      case "branch_name_pattern" -> breaks(rule.path("parameters"), branch);
      case "commit_message_pattern" ->
          messages.stream().anyMatch(message -> breaks(rule.path("parameters"), message));
      default -> false;
    };
  }

  private static boolean breaks(JsonNode rule, String text) {
    String pattern = rule.path("pattern").asText();
    try {
      boolean matches =
          switch (rule.path("operator").asText()) {
            case "starts_with" -> text.startsWith(pattern);
            case "ends_with" -> text.strip().endsWith(pattern);
            case "contains" -> text.contains(pattern);
            default -> Pattern.compile(pattern).matcher(text).find();
          };
      return matches == rule.path("negate").asBoolean();
    } catch (PatternSyntaxException otherDialect) {
      // GitHub will judge the rule itself when the branch is made.
      return false;
    }
  }

  /**
   * What a merge into a branch waits for, by its rulesets and its classic protection, and which
   * branches are protected. Empty if the token may not read the branch.
   */
  public Optional<RepositoryRules> of(String branch) throws IOException, InterruptedException {
    JsonNode classic = read("/branches/" + Client.encode(branch));
    if (classic.isMissingNode()) {
      return Optional.empty();
    }
    Set<String> checks =
        new TreeSet<>(
            read("/rules/branches/" + Client.encode(branch) + "?per_page=100")
                .findValuesAsText("context"));
    JsonNode required = classic.at("/protection/required_status_checks");
    if (!required.path("enforcement_level").asText().equals("off")) {
      required.path("contexts").forEach(context -> checks.add(context.asText()));
      checks.addAll(required.findValuesAsText("context"));
    }
    return Optional.of(
        new RepositoryRules(
            List.copyOf(checks),
            read("/branches?protected=true&per_page=100")
                .valueStream()
                .map(each -> each.path("name").asText())
                .toList()));
  }

  /**
   * Reads rules. Plans and servers without rulesets answer 403 or 404, which means that there are
   * none.
   */
  private JsonNode read(String path) throws IOException, InterruptedException {
    ApiResponse answer = client.send(Client.Effect.READS, client.address(path), null);
    return answer.succeeded() ? answer.body() : MissingNode.getInstance();
  }

  private static String type(JsonNode rule) {
    return rule.path("type").asText();
  }
}
