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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The secrets that Furlong can recognise, which reach nothing that it stores or says. */
public final class Secrets {
  private static final String MASK = "***";

  /**
   * A value must be this long to count as a secret. Hiding a shorter one would garble ordinary
   * text.
   */
  private static final int SHORTEST = 8;

  /** The passwords that test services come with. They guard nothing, and are everyday words. */
  private static final Set<String> STOCK_PASSWORDS =
      Set.of("postgres", "postgresql", "password", "changeme", "rabbitmq", "minioadmin");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\*{3}\\{(\\w*)(?::\\d)?}");

  /**
   * The ways in which a value is written in a command or a trace, so that quoting hides no secret
   * from the mask. A journal names a way by its place here, so a new one goes at the end.
   */
  private static final List<UnaryOperator<String>> QUOTINGS =
      List.of(
          value -> value,
          value -> value.replace("'", "'\\''"),
          value -> value.replace("'", "'\\''").replace("'", "'\\''"),
          value -> value.replace("'", "'\"'\"'"),
          value -> escaped(value, "\\\"$`"),
          value -> escaped(value, "\\\""),
          value -> escaped(value, "\\\"$`' !&()*;<>?[]^{|}"));

  /** The longest secret comes first, because one secret may contain another. */
  private final List<Secret> secrets;

  /**
   * A secret as it is written.
   *
   * @param variable the variable that can give it back; empty if there is none
   * @param quoting an index into {@link #QUOTINGS}
   */
  private record Secret(String value, String variable, int quoting) {
    String placeholder() {
      return MASK + "{" + variable + (quoting == 0 ? "" : ":" + quoting) + "}";
    }
  }

  private Secrets(List<Secret> secrets) {
    this.secrets = new ArrayList<>(secrets);
    this.secrets.sort(Comparator.comparingInt(secret -> -secret.value().length()));
  }

  /** The values of the variables that are named like secrets, and the tokens in gh's file. */
  public static Secrets of(Environment environment) {
    List<Secret> secrets = new ArrayList<>();
    environment
        .variables()
        .forEach(
            (name, value) -> {
              if (SecretNames.isSecretVariable(name)) {
                add(secrets, name, value, name);
              }
            });
    heldByGh(environment).forEach(token -> add(secrets, "", token, ""));
    return new Secrets(secrets);
  }

  /** These secrets, and those among variables that a file sets for some commands alone. */
  public Secrets and(Map<String, String> variables) {
    List<Secret> more = new ArrayList<>(secrets);
    variables.forEach(
        (name, value) -> {
          if (SecretNames.isSecretVariable(name)) {
            add(more, name, value, "");
          }
        });
    return new Secrets(more);
  }

  /**
   * These secrets, and those that the lines of shell assign. A variable of the same name can give
   * one back, unless that name has several values.
   */
  public Secrets andAssignedIn(List<String> lines) {
    List<Secret> more = new ArrayList<>(secrets);
    List<Assignment> all = lines.stream().flatMap(line -> Assignment.in(line).stream()).toList();
    for (Assignment each : all) {
      String variable = SecretNames.asVariable(each.name());
      boolean single =
          secrets.stream().noneMatch(known -> known.variable().equals(variable))
              && all.stream()
                  .filter(other -> SecretNames.asVariable(other.name()).equals(variable))
                  .allMatch(other -> other.value().equals(each.value()));
      // A quoted word with a space may be a whole script, of which only the first word is secret.
      String first = each.value().split(" ", -1)[0];
      add(more, each.name(), each.value(), single && first.equals(each.value()) ? variable : "");
      add(more, each.name(), first, "");
    }
    return new Secrets(more);
  }

  /** These secrets without the plain words among these names, which are shown in any case. */
  public Secrets butNot(List<String> names) {
    return new Secrets(
        secrets.stream()
            .filter(
                secret -> !(secret.value().matches("[a-z-]+") && names.contains(secret.value())))
            .toList());
  }

  public static boolean isCredential(String variable) {
    return SecretNames.isCredential(variable);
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

  /** The text with each secret masked, and all that is named or shaped like one. */
  public String hide(String text) {
    String hidden = text;
    for (Secret secret : secrets) {
      hidden = hidden.replace(secret.value(), MASK);
    }
    return Assignment.hide(TokenShapes.hide(hidden, MASK), MASK);
  }

  /**
   * Masks the secrets and the shapes of tokens, but each mask names its variable, so that {@link
   * #reveal} can undo it.
   */
  public String conceal(String text) {
    String hidden = text;
    for (Secret secret : secrets) {
      hidden = hidden.replace(secret.value(), secret.placeholder());
    }
    return TokenShapes.hide(hidden, MASK + "{}");
  }

  /** Puts back the secrets whose variables are set. */
  public String reveal(String text) {
    String shown = text;
    for (Secret secret : secrets) {
      if (!secret.variable().isEmpty() && secret.quoting() == 0) {
        for (int quoting = 0; quoting < QUOTINGS.size(); quoting++) {
          Secret written = quoted(secret.value(), secret.variable(), quoting);
          shown = shown.replace(written.placeholder(), written.value());
        }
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
            .map(
                secret -> new Secret(new String(secret.value().getBytes(UTF_8), ISO_8859_1), "", 0))
            .toList());
  }

  /**
   * Whether a value under a secret's name can be one. A file's path cannot, as that of
   * GOOGLE_APPLICATION_CREDENTIALS is, and nor can a word that the name itself gives away.
   */
  static boolean mayBeOne(String name, String value) {
    return value.strip().length() >= SHORTEST
        && !STOCK_PASSWORDS.contains(value)
        && !name.toLowerCase(Locale.ROOT).contains(value.toLowerCase(Locale.ROOT))
        && !(value.startsWith("/") && new File(value).exists());
  }

  private static void add(List<Secret> secrets, String name, String value, String variable) {
    if (!mayBeOne(name, value)) {
      return;
    }
    for (int quoting = 0; quoting < QUOTINGS.size(); quoting++) {
      Secret written = quoted(value, variable, quoting);
      if (quoting == 0 || !written.value().equals(value)) {
        secrets.add(written);
      }
    }
    // Output is masked line by line, so each line of a secret must be recognised alone.
    if (!value.lines().allMatch(line -> line.strip().equals(value))) {
      value.lines().forEach(line -> add(secrets, name, line.strip(), ""));
    }
  }

  private static Secret quoted(String value, String variable, int quoting) {
    return new Secret(QUOTINGS.get(quoting).apply(value), variable, quoting);
  }

  private static String escaped(String value, String special) {
    StringBuilder escaped = new StringBuilder();
    value
        .chars()
        .forEach(
            letter ->
                escaped.append(special.indexOf(letter) < 0 ? "" : "\\").append((char) letter));
    return escaped.toString();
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
