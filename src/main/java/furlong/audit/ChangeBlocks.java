package furlong.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.audit.changes.CommitEffect;
import furlong.audit.changes.Effect;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.output.Block;
import furlong.output.Table;
import furlong.output.Units;
import furlong.support.input.Json;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the commits to the workflows did, as parts of a report.
 *
 * @param published whether a commit goes by a number in place of its id and its subject
 */
record ChangeBlocks(List<CommitEffect> effects, boolean published) {
  private static final int MOST_ROWS = 6;
  private static final int SHORT_ID = 9;
  private static final int LONGEST_SUBJECT = 40;

  ArrayNode json() {
    ArrayNode all = Json.MAPPER.createArrayNode();
    for (CommitEffect effect : effects) {
      ObjectNode json = all.addObject().put("commit", published ? name(effect) : effect.commit());
      if (!published) {
        json.put("subject", effect.subject()).put("landedAt", effect.landed().toString());
      }
      json.put("runsBefore", effect.runsBefore()).put("runsAfter", effect.runsAfter());
      json.set("runnerTime", json(effect.runnerTime()));
      json.set("wait", json(effect.waiting()));
    }
    return all;
  }

  /**
   * The commits that did something or were predicted to, newest first; nothing without a commit.
   */
  List<Block> blocks() {
    if (effects.isEmpty()) {
      return List.of();
    }
    List<CommitEffect> shown =
        effects.stream()
            .filter(effect -> effect.isCredited() || effect.expected())
            .sorted(
                Comparator.comparing(CommitEffect::isCredited)
                    .thenComparing(CommitEffect::landed)
                    .reversed())
            .limit(MOST_ROWS)
            .toList();
    long credited = effects.stream().filter(CommitEffect::isCredited).count();
    Block sentence =
        new Block.Paragraph(
            Units.count(effects.size(), "commit")
                + " edited the workflows in this time. "
                + (credited == 0
                    ? "No change in the runs can be credited to "
                        + (effects.size() == 1 ? "it." : "any of them.")
                    : "A change in the runs can be credited to " + Units.count(credited) + "."));
    return shown.isEmpty()
        ? List.of(sentence)
        : List.of(
            sentence,
            Table.of(shown)
                .text("Commit", this::name)
                .text("Runner time", effect -> words(effect.runnerTime()))
                .text("Wait", effect -> words(effect.waiting()))
                .build("What commits to the workflows did"));
  }

  private String name(CommitEffect effect) {
    return published
        ? "commit-" + (effects.indexOf(effect) + 1)
        : effect.commit().substring(0, SHORT_ID)
            + " "
            + effect.subject().replaceFirst("(?s)^(.{" + LONGEST_SUBJECT + "}).{4,}", "$1...");
  }

  /** Such as {@code -29% (predicted -27%)}. A difference that is not the commit's is not shown. */
  private static String words(Effect effect) {
    Ratio seen = effect.seen();
    Ratio predicted = effect.predicted();
    return (seen == null
            ? "too few runs"
            : effect.credit() == Effect.Credit.UNDECIDED ? "undecided" : change(seen.middle()))
        + (predicted == null ? "" : " (predicted " + range(predicted) + ")");
  }

  /** A prediction is a range where the replay has to guess at a job's time. */
  private static String range(Ratio ratio) {
    return Stream.of(change(ratio.low()), change(ratio.high())).distinct().collect(joining(" to "));
  }

  private static String change(double ratio) {
    long percent = Math.round(100 * (ratio - 1));
    return (percent > 0 ? "+" : "") + percent + "%";
  }

  private static ObjectNode json(Effect effect) {
    return Json.MAPPER
        .createObjectNode()
        .put("predicted", at(effect.predicted(), End.MIDDLE))
        .put("predictedLow", at(effect.predicted(), End.LOW))
        .put("predictedHigh", at(effect.predicted(), End.HIGH))
        .put("ratio", at(effect.seen(), End.MIDDLE))
        .put("low", at(effect.seen(), End.LOW))
        .put("high", at(effect.seen(), End.HIGH))
        .put("finding", effect.credit().key());
  }

  private static @Nullable Double at(@Nullable Ratio ratio, End end) {
    return ratio == null ? null : Math.round(1000 * ratio.at(end)) / 1000.0;
  }
}
