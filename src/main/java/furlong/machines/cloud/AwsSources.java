package furlong.machines.cloud;

import furlong.support.process.Environment;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a user's AWS credentials may be. Looking loads none of the SDK. */
record AwsSources(Environment environment) {
  static final String NO_CREDENTIALS =
      "no AWS credentials found; run `aws login`, `aws configure` or `aws sso login`, or set AWS_ACCESS_KEY_ID and"
          + " AWS_SECRET_ACCESS_KEY (on EC2, an instance role also serves)";

  static final String KEY_ID = "AWS_ACCESS_KEY_ID";
  static final String SECRET = "AWS_SECRET_ACCESS_KEY";
  static final String WEB_IDENTITY = "AWS_WEB_IDENTITY_TOKEN_FILE";

  /**
   * Whether a source of credentials other than an instance role is set up. No secret is read to
   * find that out.
   */
  boolean hasCredentials() {
    return (isSet(KEY_ID) && isSet(SECRET))
        || isSet(WEB_IDENTITY)
        || inContainer()
        || Files.isRegularFile(credentialsFile())
        || Files.isRegularFile(configFile());
  }

  Path credentialsFile() {
    return file("AWS_SHARED_CREDENTIALS_FILE", "credentials");
  }

  Path configFile() {
    return file("AWS_CONFIG_FILE", "config");
  }

  private Path file(String variable, String name) {
    String path = environment.variable(variable).orElse("~/.aws/" + name);
    return path.startsWith("~/")
        ? environment.home().resolve(path.substring(2))
        : environment.resolve(Path.of(path));
  }

  String profileName() {
    return environment.variable("AWS_PROFILE").orElse("default");
  }

  boolean inContainer() {
    return isSet("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI")
        || isSet("AWS_CONTAINER_CREDENTIALS_FULL_URI");
  }

  boolean isSet(String variable) {
    return environment.variable(variable).isPresent();
  }

  String value(String variable) {
    return environment.variable(variable).orElse("").strip();
  }
}
