package furlong.ledger;

/** The code that a command ran on. The remote's address, which may hold a token, is only hashed. */
public record Repository(String fingerprint, String name, String head) {
  public static final Repository NONE = new Repository("", "", "");

  public static Repository of(String name, String remote, String head) {
    return new Repository(
        Fingerprints.of("v1\nname=" + name + "\nremote=" + remote + "\nhead=" + head + "\n"),
        name,
        head);
  }
}
