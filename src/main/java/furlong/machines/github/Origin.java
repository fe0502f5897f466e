package furlong.machines.github;

/**
 * Where a run comes from.
 *
 * @param workflow its file, from the repository's root
 */
public record Origin(String workflow, String branch, String commit) {}
