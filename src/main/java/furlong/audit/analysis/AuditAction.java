package furlong.audit.analysis;

import furlong.replay.Loss;
import furlong.workflow.Edit;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change that an audit proposes. Names in it are the ones to show.
 *
 * @param advice what to do, without a full stop
 * @param reason the evidence, in sentences
 * @param least with {@code most}, the ends of the saving's range; the saving itself if it has none
 * @param evidence the addresses of the runs that show it best
 * @param losses what it gives up
 * @param risks what a reviewer of its patch should know, in sentences
 * @param worth the shares of the bill and of the wait that it saves, added up; half of that if it
 *     is not certain
 * @param heldBack why it gets no patch, though the checkout has its files
 * @param edits those of its patch; empty if it has none
 * @param printPatch the command that prints that patch
 * @param race the command that would measure it
 */
@RecordBuilder
public record AuditAction(
    String id,
    String kind,
    String repository,
    String workflow,
    @Nullable String job,
    List<String> jobs,
    List<String> steps,
    ActionBasis basis,
    String advice,
    String reason,
    Saving saving,
    Saving least,
    Saving most,
    List<String> evidence,
    List<Loss> losses,
    List<String> risks,
    double worth,
    @Nullable String heldBack,
    List<Edit> edits,
    @Nullable String printPatch,
    @Nullable String race,
    Map<String, Object> details)
    implements AuditActionBuilder.With {

  /** Whether a race or a sample gives its saving an interval. */
  public boolean hasInterval() {
    return basis == ActionBasis.RACED || saving.margins() != null;
  }

  /** Whether the total counts it: its saving is no upper bound, and it gives nothing up. */
  public boolean isCertain() {
    return basis != ActionBasis.NEEDS_RACE && losses.isEmpty();
  }

  /** Without its id, links, commands and quotations of the files, which have real names in them. */
  public AuditAction published(int rank) {
    return with()
        .id(kind + "-" + rank)
        .evidence(List.of())
        .losses(losses.stream().map(Loss::published).toList())
        .heldBack(
            heldBack == null
                ? null
                : losses.isEmpty() ? "Its edit is not known to be safe" : "It has a loss")
        .risks(List.of())
        .printPatch(null)
        .race(null)
        .build();
  }
}
