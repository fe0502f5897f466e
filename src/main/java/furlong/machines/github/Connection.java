package furlong.machines.github;

import furlong.github.GitHubRepository;

/**
 * One batch's repository, with the batch's branches and runs there. Using any of them needs a
 * token.
 */
public record Connection(GitHubRepository repository, Branches branches, RunWatch watch) {}
