package furlong.support.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The secrets that Furlong can recognise, which reach nothing that it stores or says. */
public final class Secrets {
  private static final String MASK = "***";

  /** The variables that Furlong itself signs in with, which no fixture's command is given. */
  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(GH|GITHUB)(_ENTERPRISE)?_TOKEN|HCLOUD_TOKEN|ACTIONS_\\w+_TOKEN|AWS_(ACCESS_KEY(_ID)?|SECRET(_ACCESS)?_KEY"
              + "|(SESSION|SECURITY)_TOKEN|CONTAINER_\\w+|WEB_IDENTITY_TOKEN_FILE)");

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|PASS|PAT|AUTH|DSN|WEBHOOK)|_PWD)S?(_|\\d|$)");

  /**
   * A variable with such a name, as in TOKEN_FILE, says something about a secret but does not hold
   * one.
   */
  private static final Pattern ABOUT_A_SECRET =
      Pattern.compile(
          "PUBLIC|(CACHE|SORT)_KEY|_(FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|METHOD)$");

  /**
   * A value must be this long to count as a secret. Hiding a shorter one would garble ordinary
   * text.
   */
  private static final int SHORTEST = 8;

  private static final Pattern PLACEHOLDER = Pattern.compile("\\*{3}\\{(\\w*)}");

  /** The longest secret comes first, because one secret may contain another. */
  private final List<Secret> secrets;

  /** A secret's value. {@code variable} is empty unless some variable holds exactly this value. */
  record Secret(String value, String variable) {}

  Secrets(List<Secret> secrets) {
    this.secrets = secrets;
  }

  /** The values of the variables that are named like secrets, and the tokens in gh's file. */
  public static Secrets of(Environment environment) {
    List<Secret> secrets = new ArrayList<>();
    environment
        .variables()
        .forEach(
            (name, value) -> {
              if (isNamedLikeOne(name)) {
                secrets.add(new Secret(value, name));
                // Output is masked line by line, so each line of a secret must be recognised alone.
                value.lines().forEach(line -> secrets.add(new Secret(line.strip(), "")));
              }
            });
    heldByGh(environment).forEach(token -> secrets.add(new Secret(token, "")));
    secrets.removeIf(
        secret -> secret.value().strip().length() < SHORTEST || isAFile(secret.value()));
    secrets.sort(Comparator.comparingInt(secret -> -secret.value().length()));
    return new Secrets(secrets);
  }

  public static boolean isCredential(String variable) {
    return CREDENTIALS.matcher(variable).matches();
  }

  public static String redact(String text, Environment environment) {
    return of(environment).hide(text);
  }

  /** Whether the text holds the value of one of the variables that Furlong signs in with. */
  public static boolean holdsCredential(String text, Environment environment) {
    return environment.variables().entrySet().stream()
        .filter(variable -> isCredential(variable.getKey()))
        .map(variable -> variable.getValue().strip())
        .anyMatch(value -> value.length() >= SHORTEST && text.contains(value));
  }

  /** The text with each secret, and all that is shaped like a token, masked. */
  public String hide(String text) {
    String hidden = text;
    for (Secret secret : secrets) {
      hidden = hidden.replace(secret.value(), MASK);
    }
    return TokenShapes.hide(hidden, MASK);
  }

  /**
   * Masks the secrets like {@link #hide}, but each mask names its variable, so that {@link #reveal}
   * can undo it.
   */
  public String conceal(String text) {
    String hidden = text;
    for (Secret secret : secrets) {
      hidden = hidden.replace(secret.value(), MASK + "{" + secret.variable() + "}");
    }
    return TokenShapes.hide(hidden, MASK + "{}");
  }

  /** Puts back the secrets whose variables are set. */
  public String reveal(String text) {
    String shown = text;
    for (Secret secret : secrets) {
      if (!secret.variable().isEmpty()) {
        shown = shown.replace(MASK + "{" + secret.variable() + "}", secret.value());
      }
    }
    return shown;
  }

  /** The variable of a secret that is still concealed in the text; empty if it came from none. */
  public static Optional<String> stillConcealed(String text) {
    return PLACEHOLDER.matcher(text).results().map(mask -> mask.group(1)).findFirst();
  }

  /** The same secrets for output in any encoding, read as one character for each byte. */
  Secrets inBytes() {
    return new Secrets(
        secrets.stream()
            .map(secret -> new Secret(new String(secret.value().getBytes(UTF_8), ISO_8859_1), ""))
            .toList());
  }

  private static boolean isNamedLikeOne(String variable) {
    String name = variable.toUpperCase(Locale.ROOT);
    return isCredential(variable)
        || (SECRET_NAME.matcher(name).find() && !ABOUT_A_SECRET.matcher(name).find());
  }

  /**
   * Whether the value is the path of a file, as that of GOOGLE_APPLICATION_CREDENTIALS is. A path
   * is no secret.
   */
  private static boolean isAFile(String value) {
    return value.startsWith("/") && new File(value).exists();
  }

  /**
   * The tokens in gh's configuration file. A token that gh keeps in the system's keyring instead is
   * recognised by its shape.
   */
  private static List<String> heldByGh(Environment environment) {
    Path directory =
        environment
            .variable("GH_CONFIG_DIR")
            .or(() -> environment.variable("XDG_CONFIG_HOME").map(base -> base + "/gh"))
            .map(Path::of)
            .orElseGet(() -> environment.home().resolve(".config/gh"));
    Path hosts = environment.resolve(directory).resolve("hosts.yml");
    try {
      return !Files.isRegularFile(hosts)
          ? List.of()
          : Pattern.compile("oauth_token: *[\"']?([^\\s\"']+)")
              .matcher(Files.readString(hosts, ISO_8859_1))
              .results()
              .map(token -> token.group(1))
              .toList();
    } catch (IOException unreadable) {
      return List.of();
    }
  }
}
