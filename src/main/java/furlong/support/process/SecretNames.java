package furlong.support.process;

import java.util.regex.Pattern;

/** Which names of variables, options and settings stand for a secret. */
final class SecretNames {
  /** The variables that Furlong itself signs in with, which no fixture's command is given. */
  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(GH|GITHUB)(_ENTERPRISE)?_TOKEN|HCLOUD_TOKEN|ACTIONS_\\w+_TOKEN|AWS_(ACCESS_KEY(_ID)?|SECRET(_ACCESS)?_KEY"
              + "|(SESSION|SECURITY)_TOKEN|CONTAINER_\\w+|WEB_IDENTITY_TOKEN_FILE)");

  private static final String WORD =
      "(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|KEY|PASS|(^|_)(PAT|AUTH|DSN|WEBHOOK)|(?<!^|OLD)PWD)";

  private static final Pattern HOLDS_THE_WORD = Pattern.compile(WORD + "S?(_|\\d|$)");
  private static final Pattern ENDS_WITH_THE_WORD = Pattern.compile("(^PWD|" + WORD + ")\\d*$");

  /** Such a name, as TOKEN_FILE is, says something about a secret or only looks like one. */
  private static final Pattern NO_SECRET =
      Pattern.compile(
          "PUBLIC|(CACHE|SORT)_?KEY|(BY|COM|ASK)PASS|_(FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|METHOD)$");

  private SecretNames() {}

  static boolean isCredential(String variable) {
    return CREDENTIALS.matcher(variable).matches();
  }

  static boolean isSecretVariable(String variable) {
    return isCredential(variable) || matches(HOLDS_THE_WORD, asVariable(variable));
  }

  /**
   * Whether a name in free text stands for a secret. Text has more names than an environment, so
   * this one must end with the telling word: {@code AUTH_MODE} and {@code MAX_TOKENS} do not.
   */
  static boolean isSecretSetting(String name) {
    return matches(ENDS_WITH_THE_WORD, asVariable(name));
  }

  /** The name as a variable would spell it: {@code apiKey} and {@code --api-key} are API_KEY. */
  static String asVariable(String name) {
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      if (Character.isUpperCase(letter) && i > 0 && Character.isLowerCase(name.charAt(i - 1))) {
        words.append('_');
      }
      if (Character.isLetterOrDigit(letter)) {
        words.append(Character.toUpperCase(letter));
      } else if (!words.isEmpty()) {
        words.append('_');
      }
    }
    return words.toString();
  }

  private static boolean matches(Pattern secret, String name) {
    return secret.matcher(name).find() && !NO_SECRET.matcher(name).find();
  }
}
