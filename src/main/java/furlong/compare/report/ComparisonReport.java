package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Gate;
import furlong.compare.analysis.Question;
import furlong.model.Results;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Projection;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Units;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * A comparison of arms, in every format.
 *
 * @param gated whether to show the result of {@code --fail-if}
 * @param raw whether the CSV has the measurements and not the comparisons
 * @param published whether the JSON goes through the public allowlist
 */
public record ComparisonReport(Analysis analysis, boolean gated, boolean raw, boolean published)
    implements Report {
  private static final int MOST_BREACHES = 20;

  /** The report that a batch prints at its end. */
  static ComparisonReport of(Results results) {
    return new ComparisonReport(
        Analysis.of(List.of(results), Question.AS_DESIGNED), false, false, false);
  }

  @Override
  public Document document() {
    Answer answer = answer();
    List<Block> blocks = new ArrayList<>();
    if (gated && !breaches().isEmpty()) {
      blocks.add(new Block.Bullets(breaches()));
    }
    if (!answer.support().isEmpty()) {
      blocks.add(new Block.Paragraph(answer.support()));
    }
    return new Document(
        "Furlong comparison", answer.decision(), new Layout(analysis, blocks), analysis.caveats());
  }

  /** The answer, led by the gate's verdict if there is a gate. */
  private Answer answer() {
    Answer answer = Answer.of(analysis);
    return gated
        ? new Answer(gateVerdict() + " " + answer.decision(), answer.certainty(), answer.next())
        : answer;
  }

  @Override
  public Object json() {
    ComparisonJson json = ComparisonJson.of(analysis, answer(), gated);
    return published ? Projection.keep(Json.MAPPER.valueToTree(json), Publication.KEYS) : json;
  }

  @Override
  public Sheet sheet() {
    return raw ? Sheets.measurements(analysis) : Sheets.comparisons(analysis);
  }

  /** What {@code --fail-if} decided, in a sentence. */
  public String gateVerdict() {
    Gate gate = analysis.gate();
    if (gate.breaches().size() == 1) {
      return "The gate failed: " + sentence(gate.breaches().get(0));
    } else if (!gate.breaches().isEmpty()) {
      return "The gate failed, for " + Units.count(gate.breaches().size(), "reason") + ".";
    }
    return gate.compared() == 0
        ? "The gate has no comparable data: it needs two arms that passed at least 3 rounds of the same cell."
        : "The gate passed: no arm is shown to be more than "
            + Units.percent(analysis.margin())
            + " "
            + worse()
            + ", in "
            + Units.count(gate.compared(), "comparison")
            + ".";
  }

  private String worse() {
    return Wording.comparative(analysis.onCost(), analysis.onMemory(), false);
  }

  /**
   * The first reasons why the gate failed, a sentence each. There are none for a single reason,
   * which the verdict gives.
   */
  public List<String> breaches() {
    List<Gate.Breach> all = analysis.gate().breaches();
    return all.stream().limit(all.size() == 1 ? 0 : MOST_BREACHES).map(this::sentence).toList();
  }

  private String sentence(Gate.Breach breach) {
    String baseline = Wording.quoted(breach.baseline());
    return Wording.quoted(breach.arm())
        + (breach.atLeast() == null
            ? " fails where " + baseline + " passes"
            : " is at least "
                + Units.percent(breach.atLeast() - 1)
                + " "
                + worse()
                + " than "
                + baseline)
        + (analysis.cells().size() == 1 ? "" : ", on " + new Wording(analysis).cell(breach.cell()))
        + ".";
  }
}
