package furlong.support.process;

import java.util.Map;
import java.util.regex.Pattern;

/** The credentials that Furlong can see, which reach no output and no fixture's commands. */
public final class Secrets {
  private static final Pattern VARIABLES =
      Pattern.compile(
          "(GH|GITHUB)(_ENTERPRISE)?_TOKEN|HCLOUD_TOKEN|ACTIONS_\\w+_TOKEN|AWS_(ACCESS_KEY(_ID)?|SECRET(_ACCESS)?_KEY"
              + "|(SESSION|SECURITY)_TOKEN|CONTAINER_\\w+|WEB_IDENTITY_TOKEN_FILE)");

  /** A shorter value is no credential, and hiding it would garble ordinary text. */
  private static final int SHORTEST = 8;

  private Secrets() {}

  public static boolean isCredential(String variable) {
    return VARIABLES.matcher(variable).matches();
  }

  /** The text with the value of each credential variable hidden. */
  public static String redact(String text, Environment environment) {
    String hidden = text;
    for (Map.Entry<String, String> variable : environment.variables().entrySet()) {
      String value = variable.getValue().strip();
      if (value.length() >= SHORTEST && isCredential(variable.getKey())) {
        hidden = hidden.replace(value, "***");
      }
    }
    return hidden;
  }
}
