package furlong.audit.analysis;

import java.util.stream.Stream;

/**
 * Looks for one {@link Kind} of action. It proposes an edit, and at most an assumption about speed.
 * {@link Auditor} has the replay price that and find its losses, and drops what is worth too
 * little.
 */
interface ActionFinder {

  Stream<Proposal> find(AuditScope scope);
}
