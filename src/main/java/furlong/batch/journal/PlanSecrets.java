package furlong.batch.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Where a stored plan holds text of the user's that may have a secret in it. */
final class PlanSecrets {
  private static final Set<String> COMMANDS_AND_VARIABLES =
      Set.of(
          "words", "command", "env", "setup", "prepare", "install", "test", "only", "except",
          "regex");

  private PlanSecrets() {}

  /** Changes each such text in place. */
  static JsonNode rewrite(JsonNode planned, UnaryOperator<String> change) {
    return rewrite(planned, false, change);
  }

  private static JsonNode rewrite(JsonNode node, boolean inside, UnaryOperator<String> change) {
    if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, rewrite(array.get(i), inside, change));
      }
    }
    node.properties()
        .forEach(
            member ->
                member.setValue(
                    rewrite(
                        member.getValue(),
                        inside || COMMANDS_AND_VARIABLES.contains(member.getKey()),
                        change)));
    return inside && node.isTextual() ? TextNode.valueOf(change.apply(node.textValue())) : node;
  }
}
