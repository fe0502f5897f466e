package furlong.model;

/** crabbox's three words for what sort of thing a provider is. */
public record ProviderClass(String family, String kind, String category) {
  public static final ProviderClass NONE = new ProviderClass("", "", "");

  /** The class of a kind of arm or one of crabbox's providers; an unknown one has none. */
  public static ProviderClass of(String provider) {
    String name = Subject.providerKey(provider);
    return switch (name) {
      case "aws", "hetzner" -> new ProviderClass(name, "ssh-lease", "brokerable-cloud");
      case "ssh" -> new ProviderClass(name, "ssh-lease", "byo-ssh");
      case "local-container" -> new ProviderClass("container", "ssh-lease", "local-runtime");
      case "e2b" -> new ProviderClass(name, "delegated-run", "delegated-sandbox");
      case "blacksmith-testbox" ->
          new ProviderClass("blacksmith", "delegated-run", "ci-proof-runner");
      default -> NONE;
    };
  }

  /** This class, with each word that it lacks taken from the provider's known class. */
  public ProviderClass completedFor(String provider) {
    ProviderClass known = of(provider);
    return new ProviderClass(
        family.isEmpty() ? known.family : family,
        kind.isEmpty() ? known.kind : kind,
        category.isEmpty() ? known.category : category);
  }
}
