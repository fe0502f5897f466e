package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Question;
import furlong.model.Results;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Projection;
import furlong.output.Report;
import furlong.output.Sheet;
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

  /** The report that a batch prints at its end. */
  static ComparisonReport of(Results results) {
    return new ComparisonReport(
        Analysis.of(List.of(results), Question.AS_DESIGNED), false, false, false);
  }

  @Override
  public Document document() {
    Answer answer = answer();
    List<Block> blocks = new ArrayList<>();
    if (gated && !gateReasons().isEmpty()) {
      blocks.add(new Block.Bullets(gateReasons()));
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
    if (!gated) {
      return answer;
    }
    // An arm that looks best is not advised while it fails the gate.
    boolean advisesBreach =
        analysis.overviews().stream()
            .map(each -> each.decision().pick())
            .anyMatch(
                pick ->
                    pick != null
                        && analysis.gate().breaches().stream()
                            .anyMatch(breach -> breach.arm().equals(pick.arm())));
    return new Answer(
        gateVerdict() + " " + answer.decision(),
        answer.certainty(),
        advisesBreach ? "find out why the gate failed." : answer.next());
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
    return new GateWording(analysis).verdict();
  }

  /** Why the gate did not pass, a sentence each, where its verdict does not say. */
  public List<String> gateReasons() {
    return new GateWording(analysis).reasons();
  }
}
