package furlong.model;

import furlong.support.process.Secrets;
import furlong.support.process.Words;
import java.util.List;

/** A command as the ledger knows it: the fingerprint that groups it, and the text that shows it. */
public record CommandId(String fingerprint, String display) {
  public static final CommandId NONE = new CommandId("", "");

  public static CommandId ofWords(List<String> words) {
    return words.isEmpty() ? NONE : new CommandId(Fingerprints.ofWords(words), Words.join(words));
  }

  /**
   * Identifies a command that was typed as one text. The text counts as one word, so it never
   * groups with the same words given one by one.
   */
  public static CommandId ofText(String text) {
    String trimmed = text.strip();
    return trimmed.isEmpty()
        ? NONE
        : new CommandId(Fingerprints.ofWords(List.of(trimmed)), trimmed);
  }

  /**
   * What tells this command from others: its fingerprint, or its text if another tool stored no
   * fingerprint.
   */
  public String id() {
    return fingerprint.isEmpty() ? display : fingerprint;
  }

  /** The same command, shown without any secret that was typed into it. */
  public CommandId redacted(Secrets secrets) {
    return new CommandId(fingerprint, secrets.hide(display));
  }
}
