package furlong.machines.shell;

import java.util.regex.Pattern;

/**
 * Makes a line of bash fail if a part of one of its pipelines does. A part that ends because its
 * reader has gone, as in {@code yes | head}, has not failed. Bash's own {@code pipefail} cannot
 * tell the two apart, and would skip the {@code make} in {@code yes | head && make}. So traps look
 * at each pipeline after it has run, and change nothing but the exit code of the shell that ran it.
 */
final class Pipelines {
  /**
   * The DEBUG trap looks before each command, and passes {@code $_} last so as to keep it. It gives
   * up after 100 looks, so that it does not slow a loop. The EXIT trap looks at the last pipeline.
   */
  private static final String TRAPS =
      """
      furlong_look() {
        if [ "$furlong_depth" != $BASH_SUBSHELL ]; then
          furlong_depth=$BASH_SUBSHELL furlong_code=0;
          trap 'furlong_end $? "${PIPESTATUS[@]}"' EXIT;
        fi;
        while [ $# -gt 2 ]; do case $1 in 0 | 141) ;; *) furlong_code=$1 ;; esac; shift; done;
        [ $((furlong_looks += 1)) -lt 100 ] || trap - DEBUG;
      };
      furlong_end() {
        trap - DEBUG;
        furlong_look "${@:2}" "";
        if [ $1 = 0 ] && [ $furlong_code != 0 ]; then
          echo "furlong: a part of a pipeline exited with $furlong_code" >&2;
          exit $furlong_code;
        fi;
      };
      furlong_depth= furlong_looks=0;
      set -T;
      trap '{ furlong_look "${PIPESTATUS[@]}" "$_"; } 2>/dev/null' DEBUG;
      """
          .replace('\n', ' ');

  private static final Pattern PIPE = Pattern.compile("(?<!\\|)\\|(?!\\|)");

  /**
   * A line that sets pipefail, or follows a pipeline with {@code ||}, says itself what may fail.
   */
  private static final Pattern OWN_RULES = Pattern.compile("pipefail|" + PIPE + "[^;\\n]*\\|\\|");

  private Pipelines() {}

  /** The bash to put before the line. It has no line feed, so errors keep their line numbers. */
  static String watch(String line) {
    return PIPE.matcher(line).find() && !OWN_RULES.matcher(line).find() ? TRAPS : "";
  }
}
