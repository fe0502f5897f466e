package furlong.github.standin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.List;

/** The repository's one ruleset. Change it only while no request is being served. */
public final class Ruleset {
  private static final int ID = 42;

  /** Such as {@code deletion}; of these, {@code creation}, {@code update} and that are enforced. */
  public final List<String> rules = new ArrayList<>();

  /** The branches that it covers, as a regular expression. */
  public String branches = ".*";

  public boolean mayBypass;

  Ruleset(Router router) {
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
    if (!mayBypass && rules.contains(rule) && branch.matches(branches)) {
      throw new BareRepository.RefusedException("Repository rule violations found: " + rule);
    }
  }

  private Reply rulesFor(String branch) {
    ArrayNode found = Json.MAPPER.createArrayNode();
    if (branch.matches(branches)) {
      rules.forEach(rule -> found.addObject().put("type", rule).put("ruleset_id", ID));
    }
    return Reply.of(200, found);
  }
}
