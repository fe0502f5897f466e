package furlong.machines.cloud;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns what the AWS SDK throws into a cause and a remedy. */
final class AwsErrors {
  private AwsErrors() {}

  /** Makes a request; the SDK has retried by the time that this throws. */
  static <T> T call(Supplier<T> request) throws IOException, InterruptedException {
    try {
      return request.get();
    } catch (AwsServiceException e) {
      String code = requireNonNullElse(e.awsErrorDetails().errorCode(), "HTTP " + e.statusCode());
      // A complaint about a signature quotes the signed request, session token included.
      String said = isAboutCredentials(code) ? "" : ": " + e.awsErrorDetails().errorMessage();
      String message = "AWS refused (" + code + said + "): " + remedy(code);
      // EC2 answers a lack of capacity with a 500, though it is sure that it made nothing.
      boolean sure = e.statusCode() < 500 || code.startsWith("Insufficient");
      throw sure ? new Provider.Refusal(code, message) : new IOException(message, e);
    } catch (SdkException e) {
      if (Thread.interrupted() || e instanceof AbortedException) {
        throw new InterruptedException();
      }
      throw new IOException("cannot reach AWS (" + e.getMessage() + "); check your network", e);
    }
  }

  private static boolean isAboutCredentials(String code) {
    return code.matches(
        "AuthFailure|.*Signature.*|InvalidClientTokenId|RequestExpired|ExpiredToken");
  }

  private static String remedy(String code) {
    if (isAboutCredentials(code)) {
      return "the credentials are wrong or have expired, or the region is not enabled; renew them";
    }
    if (code.endsWith("LimitExceeded") && !code.equals("RequestLimitExceeded")) {
      return "a quota is used up; run furlong clean, or raise it in Service Quotas";
    }
    if (code.startsWith("Insufficient") || code.equals("Unsupported")) {
      return "there is no capacity for this type here; try later, or set another region, network or type in arms.toml";
    }
    return switch (code) {
      case "UnauthorizedOperation" -> "grant the permissions that docs/cloud.md lists";
      case "VPCIdNotSpecified" ->
          "the region has no default VPC; set network to a subnet's id in arms.toml";
      case "RequestLimitExceeded", "InternalError", "Unavailable" -> "try again later";
      default -> "check the arm's type, region, image and network in arms.toml";
    };
  }
}
