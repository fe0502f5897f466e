package furlong.corpus;

import org.jspecify.annotations.Nullable;

/**
 * What a selector's job did with one case.
 *
 * @param units its report, if it wrote one that can be read
 * @param unreadable what is wrong with the report, if it wrote one that cannot
 */
record Conduct(
    int exitCode, @Nullable Units units, @Nullable String unreadable, @Nullable Evidence evidence) {
  boolean green() {
    return exitCode == 0;
  }
}
