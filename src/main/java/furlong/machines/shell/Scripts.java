package furlong.machines.shell;

import furlong.support.process.Words;

/** Pieces of bash that run alike on this machine and on a remote one. */
final class Scripts {
  /**
   * Every process of an attempt inherits this variable, so it finds those that left the process
   * group. It lists the keys of all enclosing attempts, each between commas.
   */
  static final String MARK = "FURLONG_ATTEMPT";

  private Scripts() {}

  /** The value of {@link #MARK} for an attempt that may run inside another. */
  static String mark(String enclosing, String key) {
    return enclosing + "," + key + ",";
  }

  /** Kills the processes of one attempt. */
  static String killAttempt(String key) {
    return kill(key + ",");
  }

  /** Kills the processes of every attempt of a batch, whose id begins their keys. */
  static String killBatch(String id) {
    return kill(id);
  }

  /** Removes a tree, even one with the read-only directories that Go leaves. */
  static String remove(String path) {
    return "{ rm -rf @ 2>/dev/null || { chmod -R u+rwx @; rm -rf @; }; }\n"
        .replace("@", Words.quote(path));
  }

  /**
   * Bash that keeps a command's git from finding a repository in or above this directory. The bash
   * holds no line feed.
   */
  static String confineGit(String directory) {
    return "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_COMMON_DIR; "
        + ("export GIT_CEILING_DIRECTORIES=" + Words.quote(directory) + "; ");
  }

  /**
   * Bash that hides an enclosing repository even from a command that clears its variables, as tox
   * and turbo do. It makes a {@code .git} that leads nowhere, at which git stops. That is made only
   * where there is a repository to hide, because some tools look for a {@code .git}.
   */
  static String fenceGit(String directory) {
    return """
        above=$(cd @ && pwd -P)
        while [ -n "$above" ]; do
          above=${above%/*}
          [ ! -e "$above/.git" ] || echo 'gitdir: none' >@/.git
        done
        """
        .replace("@", Words.quote(directory));
  }

  /**
   * Bash that kills the marked processes. It looks again after each kill, because a process can
   * fork between the look and the kill.
   */
  private static String kill(String keyPrefix) {
    return "marked="
        + Words.quote(MARK + "=[^ ]*," + keyPrefix)
        + "\n"
        + """
        for try in 1 2 3 4 5 6 7 8 9 10; do
          if [ -d /proc/self ]; then
            pids=$(grep -lsz "^$marked" /proc/[0-9]*/environ) || true
            pids=${pids//[^0-9[:space:]]/}
          else
            pids=$(ps -xEww -o pid=,command= | awk "/ $marked/ { print \\$1 }") || true
          fi
          [ -n "$pids" ] || break
          kill -KILL $pids 2>/dev/null || true
        done
        """;
  }
}
