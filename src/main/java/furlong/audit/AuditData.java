package furlong.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.RedShare;
import furlong.audit.analysis.Saving;
import furlong.history.analysis.Spend;
import furlong.output.Sheet;
import furlong.replay.LossWording;
import furlong.replay.WaitReport;
import furlong.support.input.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** An audit for programs and spreadsheets. */
final class AuditData {
  private AuditData() {}

  static ObjectNode json(Audit audit, List<AuditAction> actions, List<AuditAction> tooSmall) {
    Spend month = audit.costs().month();
    ObjectNode json = Json.MAPPER.createObjectNode().put("schema", "furlong-audit/1");
    ArrayNode repositories = json.putArray("repositories");
    audit.history().repositories().forEach(repositories::add);
    json.put("currency", audit.history().billing().currency())
        .put("jobs", audit.history().jobCount())
        .put("historyCost", month.isUnpriced() ? null : plain(audit.costs().history().cost()))
        .put("monthlyCost", month.isUnpriced() ? null : plain(audit.monthlyCost()))
        .put("monthlyListValue", month.isUnpriced() ? null : plain(month.listValue()))
        .put("monthlyRunnerSeconds", Math.round(month.seconds()))
        .put("monthlyUnpricedSeconds", Math.round(month.unpricedSeconds()));
    ObjectNode waived = json.putObject("monthlyNotBilled");
    month.waived().forEach((waiver, value) -> waived.put(waiver.key(), plain(value)));
    put(json, audit.total());
    json.set("wait", WaitReport.of(audit.waits()).map(WaitReport::json).orElse(null));
    json.set("waitAfter", audit.waitAfter() == null ? null : WaitReport.json(audit.waitAfter()));
    ArrayNode list = json.putArray("actions");
    actions.forEach(action -> list.add(json(action)));
    ArrayNode heldBack = json.putArray("heldBack");
    for (AuditAction action : Stream.concat(actions.stream(), tooSmall.stream()).toList()) {
      String why =
          tooSmall.contains(action) ? "It saves too little to be listed" : action.heldBack();
      if (why != null) {
        ObjectNode held =
            heldBack
                .addObject()
                .put("id", action.id())
                .put("kind", action.kind())
                .put("why", why)
                .put("action", action.advice());
        put(held, action.saving());
      }
    }
    audit.checked().forEach(json.putArray("checked")::add);
    ArrayNode notChecked = json.putArray("notChecked");
    audit
        .notChecked()
        .forEach((kind, why) -> notChecked.addObject().put("kind", kind).put("why", why));
    RedShare red = audit.red();
    json.put(
        "redShare", red == null ? null : Double.valueOf(Math.round(1000 * red.share()) / 1000.0));
    ArrayNode causes = json.putArray("redJobs");
    Stream.ofNullable(red)
        .flatMap(share -> share.causes().stream())
        .forEach(
            cause ->
                causes
                    .addObject()
                    .put("workflow", cause.job().workflow().name())
                    .put("job", cause.job().name())
                    .put("failures", cause.failures().size())
                    .put("likelyFlakes", cause.likelyFlakes())
                    .put("step", cause.step()));
    ArrayNode spending = json.putArray("spending");
    for (Audit.Part part : audit.spending()) {
      spending
          .addObject()
          .put("repository", part.job().workflow().repository())
          .put("workflow", part.job().workflow().name())
          .put("job", part.job().name())
          .put("monthlyCost", part.today().isUnpriced() ? null : plain(part.today().cost()))
          .put("monthlyRunnerSeconds", Math.round(part.today().seconds()));
    }
    return json;
  }

  static Sheet sheet(List<AuditAction> actions, String currency) {
    return Sheet.of(actions.stream())
        .column("id", AuditAction::id)
        .column("kind", AuditAction::kind)
        .column("repository", AuditAction::repository)
        .column("workflow", AuditAction::workflow)
        .column("job", AuditAction::job)
        .column("basis", action -> action.basis().key())
        .column("action", AuditAction::advice)
        .column("currency", action -> currency)
        .column("history_saving", action -> plain(action.saving().history()))
        .column("monthly_saving", action -> plain(action.saving().month()))
        .column(
            "monthly_saving_low",
            action -> action.hasInterval() ? plain(action.least().month()) : null)
        .column(
            "monthly_saving_high",
            action -> action.hasInterval() ? plain(action.most().month()) : null)
        .column("wait_saved_s", action -> Math.round(action.saving().waitSeconds()))
        .column("runner_saved_s", action -> Math.round(action.saving().runnerSeconds()))
        .column("patch", action -> !action.edits().isEmpty())
        .column("evidence", action -> String.join(" ", action.evidence()))
        .build();
  }

  static ObjectNode json(AuditAction action) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("id", action.id())
            .put("kind", action.kind())
            .put("repository", action.repository())
            .put("workflow", action.workflow());
    if (action.job() != null) {
      json.put("job", action.job());
    }
    action.jobs().forEach(json.putArray("jobs")::add);
    if (!action.steps().isEmpty()) {
      action.steps().forEach(json.putArray("steps")::add);
    }
    json.put("basis", action.basis().key())
        .put("action", action.advice())
        .put("reason", action.reason());
    put(json, action.saving());
    if (action.hasInterval()) {
      json.put("monthlySavingLow", plain(action.least().month()))
          .put("monthlySavingHigh", plain(action.most().month()))
          .put("waitSavedSecondsLow", Math.round(action.least().waitSeconds()))
          .put("waitSavedSecondsHigh", Math.round(action.most().waitSeconds()));
    }
    action.details().forEach(json::putPOJO);
    action.evidence().forEach(json.putArray("evidence")::add);
    json.set("losses", LossWording.json(action.losses()));
    json.put("patch", !action.edits().isEmpty());
    return action.race() == null ? json : json.put("race", action.race());
  }

  private static void put(ObjectNode json, Saving saving) {
    json.put("historySaving", plain(saving.history()))
        .put("monthlySaving", plain(saving.month()))
        .put("monthlyListValueSaved", plain(saving.listValue()))
        .put("runnerSavedSeconds", Math.round(saving.runnerSeconds()))
        .put("waitSavedSeconds", Math.round(saving.waitSeconds()));
    Intervals.put(json, saving);
  }

  /** Without trailing zeros, and without an exponent. */
  static BigDecimal plain(BigDecimal amount) {
    BigDecimal stripped = amount.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }
}
