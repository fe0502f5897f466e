package furlong.machines.cloud;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Program;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Says which leases are this user's. Both parts can be worked out again after every file is lost.
 *
 * @param name a user on a computer, or what {@code FURLONG_OWNER} says
 * @param origin that user's state directory, which alone knows whether a batch is live
 */
public record Owner(String name, String origin) {
  private static final Pattern TAG_VALUE =
      Pattern.compile("[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?");

  public static Owner of(Environment environment) throws IOException, InterruptedException {
    String user = environment.variable("USER").orElse(System.getProperty("user.name"));
    String person = user + "@" + Program.of(environment, "uname", "-n").capture().text();
    String letters = user.replaceAll("[^A-Za-z0-9]", "");
    String name =
        environment
            .variable("FURLONG_OWNER")
            .orElse(
                letters.substring(0, Math.min(letters.length(), 30))
                    + (letters.isEmpty() ? "" : "-")
                    + hash(person));
    if (!TAG_VALUE.matcher(name).matches()) {
      throw new BadInputException(
          "FURLONG_OWNER cannot be a tag; use at most 63 letters, digits and _ . -, with a letter or digit at each end");
    }
    return new Owner(name, hash(person + "\n" + environment.stateDirectory()));
  }

  private static String hash(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 12);
  }
}
