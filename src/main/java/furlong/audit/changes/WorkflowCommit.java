package furlong.audit.changes;

import furlong.workflow.Workflows;

/**
 * A commit of the default branch that edited a workflow.
 *
 * @param landed when it reached the branch, in seconds since the epoch
 * @param age its place on the branch, from 0 for the newest commit
 * @param before with {@code after}, the files that it edited, those that call them, and all that
 *     those call
 */
record WorkflowCommit(
    String id, String subject, long landed, int age, Workflows before, Workflows after) {}
