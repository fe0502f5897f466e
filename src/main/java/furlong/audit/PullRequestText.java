package furlong.audit;

import static java.util.stream.Collectors.joining;

import furlong.audit.analysis.ActionBasis;
import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.history.BillWording;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.replay.LossWording;
import furlong.workflow.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a pull request with one action's patch should tell its reviewers. */
record PullRequestText(Audit audit, AuditAction action) implements Report {
  private static final int MOST_RISKS = 8;

  @Override
  public Object json() {
    return AuditData.json(action);
  }

  @Override
  public Sheet sheet() {
    return AuditData.sheet(List.of(action), audit.history().billing().currency());
  }

  @Override
  public Document document() {
    BillWording bill = new BillWording(audit.history(), audit.costs().month());
    Block.Card card = new ActionCards(bill, audit.isBilled()).card(1, action, false);
    List<String> risks =
        Stream.concat(
                action.losses().isEmpty()
                    ? Stream.of(
                        "The past runs went through the edited files again, and so did a second push, a merge queue's entry and a tag. No check or deployment was lost.")
                    : action.losses().stream()
                        .map(
                            loss ->
                                "It gives up something: "
                                    + LossWording.summary(loss)
                                    + ". "
                                    + loss.causes().get(0)
                                    + "."),
                action.risks().stream())
            .limit(MOST_RISKS)
            .toList();
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Block.Heading("Evidence"),
                new Block.Paragraph(action.reason() + " This rests on " + bill.source() + ".")));
    if (!action.evidence().isEmpty()) {
      blocks.add(new Block.Bullets(action.evidence()));
    }
    if (action.race() != null) {
      blocks.addAll(
          List.of(
              new Block.Paragraph("To measure it before merging:"),
              Block.Code.toPaste(action.race())));
    }
    blocks.addAll(
        List.of(
            new Block.Heading("Risks"),
            new Block.Bullets(risks),
            new Block.Heading("The way back"),
            new Block.Paragraph(
                "Revert this commit. It changes only "
                    + action.edits().stream().map(Edit::path).distinct().collect(joining(" and "))
                    + ".")));
    return new Document(
        action.advice(),
        "Expected: "
            + String.join(", ", card.gains())
            + " ("
            + (action.basis() == ActionBasis.REPLAYED
                ? "replayed: the past runs went through the edited files"
                : card.basis())
            + ").",
        blocks,
        bill.caveats());
  }
}
