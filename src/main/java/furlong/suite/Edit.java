package furlong.suite;

/** One scripted change to a fixture. {@code where} is the file and line that declare it. */
public sealed interface Edit {
  String where();

  String path();

  record Append(String where, String path, String text) implements Edit {}

  /** Git knows only whether a file is executable, so the mode is one of the two constants. */
  record Chmod(String where, String path, String mode) implements Edit {
    static final String EXECUTABLE = "755";
    static final String PLAIN = "644";

    boolean executable() {
      return mode.equals(EXECUTABLE);
    }
  }

  record Create(String where, String path, String text) implements Edit {}

  record Delete(String where, String path) implements Edit {}

  /** Makes a symbolic link, or points one elsewhere. */
  record Link(String where, String path, String to) implements Edit {}

  record Rename(String where, String path, String to) implements Edit {}

  record Replace(String where, String path, String find, String text) implements Edit {}
}
