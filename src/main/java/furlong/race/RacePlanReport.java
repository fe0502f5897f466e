package furlong.race;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.batch.plan.Plan;
import furlong.batch.plan.UserWorkflow;
import furlong.model.Arm;
import furlong.output.Units;
import furlong.support.input.Json;
import furlong.workflow.WorkflowFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A race's plan, and the copies that {@code race --dry-run} prints. */
record RacePlanReport(Race race, UserWorkflow workflow, Plan plan, RaceCost cost) {
  /** The plan: five lines by which to judge the race, and then the details. */
  String text() {
    List<String> lines = new ArrayList<>(race.description().summary());
    RaceEstimator.Estimate history = cost.history();
    lines.add(
        history == null
            ? "Covers: unknown, with no history of these jobs; `furlong import` would tell, give the likely cost, and show whether the rounds do a real commit's work."
            : "Covers: "
                + Units.percent(history.share())
                + " of the workflow's minutes, in its last "
                + Units.count(
                    history.runs(), history.pullRequests() ? "green pull request run" : "green run")
                + "; the raced jobs add up to "
                + Units.briefSeconds((double) history.racedTime().toSeconds())
                + " a run.");
    lines.add(
        costLine()
            + (plan.maxCost() == null
                ? ""
                : " The race stops before it passes " + plan.maxCost().describe() + "."));
    lines.add("");
    lines.addAll(race.description().details());
    if (history == null) {
      lines.add(
          "Without a history, a job whose rounds take under a quarter of its first run gives no pick. Import first if its build is slow without caches.");
    }
    return String.join("\n", lines);
  }

  private String costLine() {
    String rounds =
        (plan.design().sequential() ? "up to " : "")
            + Units.count(plan.design().repeats(), "round")
            + " and the first run";
    if (cost.round().isEmpty()) {
      String arms =
          plan.work().arms().stream()
              .filter(arm -> arm.price() == null)
              .map(Arm::name)
              .collect(Collectors.joining(" and "));
      return "Cost: unknown for "
          + rounds
          + ", since a runner "
          + (arms.isEmpty() ? "" : "of arm " + arms + " ")
          + "has no price; --price gives one.";
    }
    return cost.history() == null
        ? "Cost: at least "
            + money(cost.round())
            + " a round in billing minimums, and many times that if jobs take minutes, for "
            + rounds
            + "."
        : "Likely cost: "
            + money(cost.round())
            + " a round at list prices and today's speeds, so "
            + money(cost.whole())
            + " for "
            + rounds
            + ".";
  }

  private static String money(Map<String, BigDecimal> sums) {
    return sums.entrySet().stream()
        .map(sum -> Units.money(sum.getValue(), sum.getKey()))
        .collect(Collectors.joining(" and "));
  }

  /** One YAML document for each copy, under comments that say where it goes. */
  String yaml() {
    StringBuilder out = new StringBuilder();
    for (Race.Copy copy : race.copies()) {
      copy.workflows()
          .forEach(
              (path, text) -> {
                out.append("---\n").append(comment("Arm " + copy.arm() + ": " + path));
                if (path.equals(WorkflowFile.RACE_COPY) && !copy.edited().isEmpty()) {
                  out.append(comment("Edited on its branch: " + String.join(", ", copy.edited())));
                }
                out.append(text);
              });
    }
    return out.toString();
  }

  String json() {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-race-plan/1")
            .put("workflow", workflow.path())
            .put("commit", workflow.commit());
    json.set("jobs", Json.MAPPER.valueToTree(race.jobs()));
    json.set("leftOut", Json.MAPPER.valueToTree(race.leftOut()));
    json.set("copies", Json.MAPPER.valueToTree(race.copies()));
    json.set("notes", Json.MAPPER.valueToTree(race.description().notes()));
    RaceEstimator.Estimate history = cost.history();
    if (history != null) {
      ObjectNode estimate =
          json.putObject("estimate")
              .put("runs", history.runs())
              .put("shareOfMinutes", history.share());
      estimate.set("costPerRound", Json.MAPPER.valueToTree(cost.round()));
      estimate.set("cost", Json.MAPPER.valueToTree(cost.whole()));
    }
    return json.toPrettyString() + "\n";
  }

  private static String comment(String text) {
    return "# " + text.replaceAll("\\p{Cc}", " ") + "\n";
  }
}
