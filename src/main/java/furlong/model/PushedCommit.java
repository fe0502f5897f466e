package furlong.model;

import org.jspecify.annotations.Nullable;

/**
 * What one push brought to a branch.
 *
 * @param before the commit that the branch had; absent to compare with where it left the default
 *     branch, as GitHub does for a pull request and for a new branch
 */
public record PushedCommit(String commit, @Nullable String before) {}
