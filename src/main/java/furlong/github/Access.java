package furlong.github;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Output;
import furlong.support.process.Program;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.regex.Pattern;

/** Which server to ask, and the token for it. The token leaves this class only for that server. */
public final class Access {
  private static final String PUBLIC_API = "https://api.github.com";
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
  private static final Pattern TOKEN = Pattern.compile("[!-~]+");

  private final Environment environment;
  private final URI api;
  private String token;

  private Access(Environment environment, URI api, String token) {
    this.environment = environment;
    this.api = api;
    this.token = token;
  }

  /** Finds the server and the token without using the network. */
  public static Access of(Environment environment) throws IOException, InterruptedException {
    return new Access(environment, api(environment), readToken(environment));
  }

  /** The host of the repositories' git addresses, such as {@code github.com}. */
  public static String webHost(Environment environment) {
    return api(environment).getHost().replaceFirst("^api\\.", "");
  }

  /** Whether this is an App installation's token, as an Actions {@code GITHUB_TOKEN} is. */
  public boolean isInstallationToken() {
    return token.startsWith("ghs_");
  }

  URI api() {
    return api;
  }

  /** The Authorization header for an address, which a redirect or a Link header may have given. */
  String authorization(URI address) {
    if (!api.getScheme().equalsIgnoreCase(address.getScheme())
        || !api.getHost().equalsIgnoreCase(address.getHost())
        || api.getPort() != address.getPort()) {
      throw new BadInputException(
          redact(api + " pointed to " + address.getScheme() + "://" + address.getAuthority())
              + ", and the token goes only to the API host; check GITHUB_API_URL");
    }
    return "Bearer " + token;
  }

  /**
   * Asks for the token again, because an App's token can expire within a batch. Gives true if the
   * token is a new one.
   */
  boolean renew() throws IOException, InterruptedException {
    String old = token;
    token = readToken(environment);
    return !token.equals(old);
  }

  String redact(String text) {
    return text.replaceAll("(?<!\\w)" + Pattern.quote(token) + "(?!\\w)", "***");
  }

  private static URI api(Environment environment) {
    String given = environment.variable("GITHUB_API_URL").orElse(PUBLIC_API);
    String remedy = "; give one such as https://github.example.com/api/v3";
    URI api;
    try {
      api = new URI(given.strip().replaceFirst("/+$", ""));
    } catch (URISyntaxException e) {
      throw new BadInputException("GITHUB_API_URL is not an address" + remedy, e);
    }
    if (api.getHost() == null || api.getUserInfo() != null || api.getQuery() != null) {
      throw new BadInputException("GITHUB_API_URL is not a plain address" + remedy);
    }
    boolean local = "http".equals(api.getScheme()) && LOOPBACK.matcher(api.getHost()).matches();
    if (!local && !"https".equals(api.getScheme())) {
      throw new BadInputException("GITHUB_API_URL must use https, to protect the token" + remedy);
    }
    return api;
  }

  private static String readToken(Environment environment)
      throws IOException, InterruptedException {
    String token = environment.variable("GH_TOKEN").orElse("").strip();
    if (token.isEmpty() && environment.find("gh").isPresent()) {
      Output answer =
          Program.of(environment, "gh", "auth", "token", "--hostname", webHost(environment))
              .trusted()
              .timeout(Duration.ofMinutes(1))
              .capture();
      token = answer.exit().succeeded() ? answer.text().strip() : "";
    }
    if (token.isEmpty()) {
      throw new BadInputException(
          "no token for " + webHost(environment) + "; set GH_TOKEN, or run: gh auth login");
    }
    if (!TOKEN.matcher(token).matches()) {
      throw new BadInputException(
          "the GitHub token holds a space or a special character; set GH_TOKEN to the token alone");
    }
    return token;
  }
}
