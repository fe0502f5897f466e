package furlong.driver.shell;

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

  /** It looks again after each kill, since a process can fork between the look and the kill. */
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
