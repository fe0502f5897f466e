package furlong.audit.analysis;

import java.util.List;

/** An edit to a workflow's file. A job is named by its id there. */
public sealed interface Fix {
  /** From the checkout's root. */
  String path();

  /** A newer push to a pull request cancels its run. */
  record CancelSuperseded(String path) implements Fix {}

  /** Of branches, only these start it by a push. */
  record NarrowPush(String path, List<String> branches) implements Fix {}

  record SetTimeout(String path, String job, long minutes) implements Fix {}

  record SetRunner(String path, String job, List<String> labels) implements Fix {}

  /** The job's set-up action caches what it installs. */
  record EnableCache(String path, String job) implements Fix {}
}
