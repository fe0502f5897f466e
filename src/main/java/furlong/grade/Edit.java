package furlong.grade;

/**
 * A small edit to a file's text, which replaces the characters from {@code start} up to {@code
 * end}.
 */
record Edit(String original, int start, int end, String replacement) {
  String result() {
    return original.substring(0, start) + replacement + original.substring(end);
  }

  /** The number of the line on which the edit ends, from 1. */
  int line() {
    return 1 + (int) original.substring(0, end - 1).chars().filter(c -> c == '\n').count();
  }
}
