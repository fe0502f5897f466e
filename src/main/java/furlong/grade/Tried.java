package furlong.grade;

/**
 * A change that a selector is tried on: a suite's {@link Case}, or a {@link FileChange} in the
 * user's repository.
 */
interface Tried {
  /** The change's name in a report, such as {@code adv-go/go_mod} or {@code src/lib.js deleted}. */
  String id();
}
