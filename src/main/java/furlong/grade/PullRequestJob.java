package furlong.grade;

import furlong.git.CaseRepository;
import furlong.suite.Selector;
import furlong.support.process.Environment;
import java.io.IOException;

/** Takes a copy through the steps that come before a pull request's tests. */
final class PullRequestJob {
  private final Copy copy;
  private final Selector.Entry entry;
  private final CaseRepository repository;
  private final String base;

  /** Runs the selector's setup, and commits the base. */
  PullRequestJob(Environment environment, Copy copy, Selector.Entry entry)
      throws IOException, InterruptedException {
    this.copy = copy;
    this.entry = entry;
    if (entry.setup() != null) {
      copy.must("the selector's setup", entry.setup());
    }
    this.repository = new CaseRepository(environment, copy.directory());
    this.base = repository.commitBase(copy.files());
  }

  /** Installs the base, and lets a selector that learns do so. */
  void prime() throws IOException, InterruptedException {
    copy.mustInstall();
    if (entry.prime() != null) {
      copy.must("the selector's prime", entry.prime().replace("{base}", base));
    }
  }

  void commitChange() throws IOException, InterruptedException {
    repository.commitChange(copy.edit());
  }

  /** Readies the installed change for the selector, and gives its command. */
  String prepareCommand() throws IOException, InterruptedException {
    repository.hideUncommittedModes();
    return entry.command().replace("{base}", base);
  }

  String diff() throws IOException, InterruptedException {
    return repository.diff();
  }
}
