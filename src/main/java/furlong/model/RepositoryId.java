package furlong.model;

/** The code that a command ran on. The remote's address, which may hold a token, is only hashed. */
public record RepositoryId(String fingerprint, String name, String head) {
  public static final RepositoryId NONE = new RepositoryId("", "", "");

  public static RepositoryId of(String name, String remote, String head) {
    return new RepositoryId(
        Fingerprints.of("v1\nname=" + name + "\nremote=" + remote + "\nhead=" + head + "\n"),
        name,
        head);
  }
}
