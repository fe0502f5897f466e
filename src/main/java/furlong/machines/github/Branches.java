package furlong.machines.github;

import static java.util.Objects.requireNonNull;

import furlong.batch.BatchContext;
import furlong.batch.Notes;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One batch's throwaway commits and branches. Each branch is noted before it is made. */
public final class Branches {
  static final String PREFIX = "bench/";
  static final String TRAILER = "Furlong-Batch: ";

  private static final String COMMIT_NOTE = "github/commit/";
  private static final String BRANCH_NOTE = "github/branch/";

  private final GitData git;
  private final String batch;
  private final Notes notes;

  /**
   * The branches that have been noted. A noted branch may not exist, because a crash can come
   * between the note and the request.
   */
  private final Set<String> made = new HashSet<>();

  Branches(GitHubRepository repository, BatchContext context) {
    this.git = repository.git();
    this.batch = context.id();
    this.notes = context.notes();
  }

  /** Whether the batch may have a branch, which can be told without a token. */
  static boolean anyIn(Notes notes) {
    return !notes.startingWith(BRANCH_NOTE).isEmpty();
  }

  /** {@code bench/<batch>-<suffix>}, the form that {@code clean} looks for. */
  public static String name(String batch, String suffix) {
    return PREFIX + batch + "-" + suffix.replaceAll("[^A-Za-z0-9_-]", "_");
  }

  boolean hasCommit(String name) {
    return notes.get(COMMIT_NOTE + name).isPresent();
  }

  /**
   * The batch's commit of this name, made on first use and the same after a resume. Its message
   * ends with a trailer by which {@code clean} knows it for ours.
   */
  public String commit(String name, GitData.Commit parent, Tree.Changes changes, String subject)
      throws IOException, InterruptedException {
    Optional<String> known = notes.get(COMMIT_NOTE + name);
    if (known.isPresent()) {
      return known.get();
    }
    String sha = git.createCommit(parent, changes, message(subject, batch));
    notes.put(COMMIT_NOTE + name, sha);
    return sha;
  }

  public static String message(String subject, String batch) {
    return subject + "\n\n" + TRAILER + batch + "\n";
  }

  /** Makes the branch unless it is there. To GitHub this is a push. */
  public void create(String branch, String sha) throws IOException, InterruptedException {
    if (!made.contains(branch)) {
      notes.put(BRANCH_NOTE + branch, sha);
      git.createBranch(branch, sha);
      made.add(branch);
    }
  }

  /** Moves a branch of this batch on to a descendant of its commit, which is a push too. */
  public void move(String branch, String sha) throws IOException, InterruptedException {
    git.moveBranch(branch, sha);
  }

  /** Deletes the branch if this batch may have made it. */
  public void delete(String branch) throws IOException, InterruptedException {
    if (notes.get(BRANCH_NOTE + branch).isPresent()) {
      made.remove(branch);
      git.deleteBranch(branch);
      notes.remove(BRANCH_NOTE + branch);
    }
  }

  /**
   * Deletes all of the batch's branches. A branch that GitHub refuses to delete does not keep the
   * others from being deleted.
   */
  void deleteAll() throws IOException, InterruptedException {
    Problems problems = new Problems();
    for (String note : List.copyOf(notes.startingWith(BRANCH_NOTE).keySet())) {
      try {
        delete(note.substring(BRANCH_NOTE.length()));
      } catch (BadInputException refused) {
        problems.add(requireNonNull(refused.getMessage()));
      }
    }
    problems.throwIfAny();
  }
}
