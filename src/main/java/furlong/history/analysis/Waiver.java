package furlong.history.analysis;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why GitHub does not bill a job on one of its standard runners. */
public enum Waiver {
  PUBLIC_REPOSITORY("standard runners are free in a public repository"),
  DEPENDABOT("Dependabot's own updates are free"),
  PAGES("Pages builds are free");

  private final String reason;

  Waiver(String reason) {
    this.reason = reason;
  }

  /**
   * The waiver that a run has, if any. GitHub lists its own workflows under {@code dynamic/}. The
   * checks of a pull request that Dependabot opened are billed as any others.
   *
   * @param isPublic absent if unknown, which is priced as private
   */
  public static @Nullable Waiver of(
      String workflow, String workflowPath, @Nullable Boolean isPublic) {
    boolean noPath = workflowPath.isEmpty();
    if (Boolean.TRUE.equals(isPublic)) {
      return PUBLIC_REPOSITORY;
    } else if (workflowPath.startsWith("dynamic/dependabot/")
        || (noPath && workflow.equals("Dependabot Updates"))) {
      return DEPENDABOT;
    }
    return workflowPath.startsWith("dynamic/pages/")
            || (noPath && workflow.matches("pages.build.(and.)?deployment"))
        ? PAGES
        : null;
  }

  /** Its name in JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String reason() {
    return reason;
  }
}
