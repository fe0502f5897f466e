package furlong.machines.github;

import furlong.github.GitHubRepository;

/** One batch's repository, with its branches and runs there. All of it needs a token. */
public record Connection(GitHubRepository repository, Branches branches, RunWatch watch) {}
