package furlong.model;

import java.util.List;

/**
 * What a repository's settings demand, as an import found them.
 *
 * @param requiredChecks the names of the jobs that must pass before a merge into the default branch
 */
public record RepositoryRules(List<String> requiredChecks, List<String> protectedBranches) {
  public RepositoryRules {
    requiredChecks = List.copyOf(requiredChecks);
    protectedBranches = List.copyOf(protectedBranches);
  }
}
