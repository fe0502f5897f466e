package furlong.replay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.output.Units;
import furlong.support.input.Json;
import java.util.List;

/** The losses of a change, as every report gives them. */
public final class LossWording {
  private static final int MOST_CAUSES = 20;

  private LossWording() {}

  /** Such as {@code commits would go untested (12 runs)}. */
  public static String summary(Loss loss) {
    return loss.kind().words()
        + (loss.count() == 0 ? "" : " (" + Units.count(loss.count(), "run") + ")")
        + (loss.requiredChecks().isEmpty()
            ? ""
            : ", and merges require " + String.join(", ", loss.requiredChecks()));
  }

  public static ArrayNode json(List<Loss> losses) {
    ArrayNode all = Json.MAPPER.createArrayNode();
    for (Loss loss : losses) {
      ObjectNode json =
          all.addObject()
              .put("kind", loss.kind().key())
              .put("count", loss.count() > 0 ? loss.count() : Math.max(1, loss.causes().size()))
              .put("runs", loss.count());
      loss.evidence().forEach(json.putArray("evidence")::add);
      loss.causes().stream().limit(MOST_CAUSES).forEach(json.putArray("causes")::add);
      if (!loss.requiredChecks().isEmpty()) {
        loss.requiredChecks().forEach(json.putArray("requiredChecks")::add);
      }
    }
    return all;
  }
}
