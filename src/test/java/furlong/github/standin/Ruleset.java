package furlong.github.standin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The repository's one ruleset. Change it only while no request is being served. */
public final class Ruleset {
  private static final int ID = 42;

  /** Such as {@code deletion}; of these, {@code creation}, {@code update} and that are enforced. */
  public final List<String> rules = new ArrayList<>();

  /** The branches that it covers, as a regular expression. */
  public String branches = ".*";

  public boolean mayBypass;

  /** The checks that the ruleset requires. */
  public final List<String> requiredChecks = new ArrayList<>();

  /** The branches with classic protection, and the checks that it requires. */
  public final List<String> protectedBranches = new ArrayList<>();

  public final List<String> classicChecks = new ArrayList<>();

  /** Further branches with classic protection, as a regular expression. */
  public String classicBranches = "";

  public boolean classicAllowsDeletion;

  /** The parameters of each of the {@link #rules}. */
  public final Map<String, Object> parameters = new HashMap<>();

  Ruleset(Router router) {
    router.add("GET", "/branches/(.+)", (request, path) -> Reply.of(200, branch(path.group(1))));
    router.add(
        "GET",
        "/branches",
        (request, path) ->
            Reply.of(
                200,
                Json.MAPPER
                    .createArrayNode()
                    .addAll(protectedBranches.stream().map(this::branch).toList())));
    router.add("GET", "/rules/branches/(.+)", (request, path) -> rulesFor(path.group(1)));
    router.add(
        "GET",
        "/rulesets/(" + ID + ")",
        (request, path) ->
            Reply.of(
                200,
                Reply.object()
                    .put("id", ID)
                    .put("name", "Keep branches")
                    .put("current_user_can_bypass", mayBypass ? "always" : "never")));
  }

  void enforce(String rule, String branch) {
    if (rule.equals("deletion") && branch.matches(classicBranches) && !classicAllowsDeletion) {
      throw new BareRepository.RefusedException("Cannot delete this protected branch");
    }
    if (!mayBypass && rules.contains(rule) && branch.matches(branches)) {
      throw new BareRepository.RefusedException("Repository rule violations found: " + rule);
    }
  }

  private Reply rulesFor(String branch) {
    ArrayNode found = Json.MAPPER.createArrayNode();
    if (branch.matches(branches)) {
      for (String rule : rules) {
        ObjectNode entry = found.addObject().put("type", rule).put("ruleset_id", ID);
        if (!parameters.isEmpty()) {
          entry.set("parameters", Json.MAPPER.valueToTree(parameters));
        }
      }
      requiredChecks.forEach(
          check ->
              found
                  .addObject()
                  .put("type", "required_status_checks")
                  .put("ruleset_id", ID)
                  .putObject("parameters")
                  .put("strict_required_status_checks_policy", false)
                  .putArray("required_status_checks")
                  .addObject()
                  .put("context", check));
    }
    return Reply.of(200, found);
  }

  private ObjectNode branch(String name) {
    ObjectNode branch =
        Reply.object()
            .put("name", name)
            .put("protected", protectedBranches.contains(name) || name.matches(classicBranches));
    ArrayNode contexts =
        branch
            .putObject("protection")
            .putObject("required_status_checks")
            .put("enforcement_level", "non_admins")
            .putArray("contexts");
    classicChecks.stream().filter(check -> protectedBranches.contains(name)).forEach(contexts::add);
    return branch;
  }
}
