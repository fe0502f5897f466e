package furlong.race.copy;

import org.jspecify.annotations.Nullable;

/**
 * The raced commit, as the change that a pull request would propose.
 *
 * @param repository as {@code owner/name}, where it is known
 * @param branch the arm's, which stands for the pull request's
 */
public record ProposedChange(
    @Nullable String repository,
    String defaultBranch,
    String branch,
    String parent,
    String commit) {
  /**
   * A word that only this arm of this batch has. It names the copy, and is a part of its cache
   * keys.
   */
  public String tag() {
    return "furlong-" + branch.substring(branch.indexOf('/') + 1);
  }
}
