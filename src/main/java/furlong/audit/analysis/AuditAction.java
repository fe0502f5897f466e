package furlong.audit.analysis;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change that an audit proposes. Names in it are the ones to show.
 *
 * @param advice what to do, without a full stop
 * @param reason the evidence, in sentences
 * @param least with {@code most}, the ends of a race's interval; otherwise the saving itself
 * @param evidence the addresses of the runs that show it best
 * @param fixes empty unless the checkout can be patched for all of it
 * @param printPatch the command that prints those edits
 * @param race the command that would measure it
 */
public record AuditAction(
    String id,
    String kind,
    String repository,
    String workflow,
    @Nullable String job,
    ActionBasis basis,
    String advice,
    String reason,
    Saving saving,
    Saving least,
    Saving most,
    List<String> evidence,
    List<Fix> fixes,
    @Nullable String printPatch,
    @Nullable String race,
    Map<String, Object> details) {

  /** Without its id, links and commands, which have real names in them. */
  public AuditAction published(int rank) {
    return new AuditAction(
        kind + "-" + rank,
        kind,
        repository,
        workflow,
        job,
        basis,
        advice,
        reason,
        saving,
        least,
        most,
        List.of(),
        fixes,
        null,
        null,
        details);
  }
}
