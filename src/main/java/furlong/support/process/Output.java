package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import java.util.List;

/** What a finished program wrote. */
public final class Output {
  private final List<String> words;
  private final Exit exit;
  private final byte[] stdout;
  private final String stderr;

  Output(List<String> words, Exit exit, byte[] stdout, String stderr) {
    this.words = words;
    this.exit = exit;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  public Exit exit() {
    return exit;
  }

  public byte[] bytes() {
    return stdout;
  }

  /** The program's stdout, without the white space at its end. */
  public String text() {
    return new String(stdout, UTF_8).stripTrailing();
  }

  /** The program's stderr, with credentials hidden. */
  String stderr() {
    return stderr;
  }

  /** This output if the program succeeded; otherwise an error that begins with {@code failure}. */
  public Output orFail(String failure) {
    if (!exit.succeeded()) {
      String how = exit.timedOut() ? "timed out" : "exited with " + exit.code();
      throw new BadInputException(
          failure
              + " ("
              + words.get(0)
              + " "
              + how
              + ")"
              + (stderr.isEmpty() ? "" : ": " + stderr));
    }
    return this;
  }
}
