package furlong.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.driver.github.race.Race;
import furlong.engine.UserWorkflow;
import furlong.support.input.Json;

/** What {@code race --dry-run} prints. */
final class RaceCopies {
  private RaceCopies() {}

  /** One YAML document for each copy, under comments that say where it goes. */
  static String yaml(Race race) {
    StringBuilder out = new StringBuilder();
    for (Race.Copy copy : race.copies()) {
      copy.workflows()
          .forEach(
              (path, text) -> {
                out.append("---\n").append(comment("Arm " + copy.arm() + ": " + path));
                if (path.equals(UserWorkflow.COPY) && !copy.edited().isEmpty()) {
                  out.append(comment("Edited on its branch: " + String.join(", ", copy.edited())));
                }
                out.append(text);
              });
    }
    return out.toString();
  }

  static String json(Race race) {
    UserWorkflow workflow = race.workload();
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-race-plan/1")
            .put("workflow", workflow.path())
            .put("commit", workflow.commit());
    json.set("jobs", Json.MAPPER.valueToTree(race.jobs()));
    json.set("leftOut", Json.MAPPER.valueToTree(race.leftOut()));
    json.set("copies", Json.MAPPER.valueToTree(race.copies()));
    json.set("notes", Json.MAPPER.valueToTree(race.notes()));
    return json.toPrettyString() + "\n";
  }

  private static String comment(String text) {
    return "# " + text.replaceAll("\\p{Cc}", " ") + "\n";
  }
}
