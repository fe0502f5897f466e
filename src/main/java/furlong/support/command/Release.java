package furlong.support.command;

import static java.util.Objects.requireNonNullElse;

/** Which Furlong this is. */
public final class Release {
  private Release() {}

  /** The version in the jar's manifest. */
  public static String version() {
    return requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "dev");
  }
}
