package furlong.github;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.Client.Effect;
import furlong.github.Client.UnansweredException;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Backoff;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one server. It paces them, waits out rate limits, and retries them where that
 * is safe.
 */
final class Sender {

  /** How long a request is tried again, to outlast an outage. */
  private static final Duration PATIENCE = Duration.ofMinutes(7);

  /**
   * How long a request is tried again on a server that has never answered, as at a wrong address,
   * or that Furlong has given up on.
   */
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(7);

  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private static final int MOST_LIMIT_WAITS = 12;
  private static final Duration BETWEEN_WRITES = Duration.ofSeconds(1);

  /**
   * The pause between reads. GitHub's secondary limit is 900 points a minute, of which writes can
   * take 300.
   */
  private static final Duration BETWEEN_READS = Duration.ofMillis(105);

  private final Access access;

  private final Pacer pacer;
  private final Consumer<String> say;
  private final RateLimits limits;
  private final WriteBudget budget;
  private final Allowance allowance;
  private final Transport transport;
  private final Map<Boolean, Duration> lastSent = new HashMap<>();

  private String version = Client.VERSION;
  private boolean reached;
  private long writesSent;

  Sender(Environment environment, Access access, Consumer<String> say) {
    this.access = access;

    this.pacer = environment.pacer();
    this.say = say;
    this.limits = new RateLimits(pacer);
    this.budget =
        new WriteBudget(
            environment.stateDirectory().resolve("github-writes").resolve(access.api().getHost()),
            pacer);
    this.allowance = new Allowance(limits);
    this.transport = new Transport(access, limits, allowance);
  }

  Access access() {
    return access;
  }

  Allowance allowance() {
    return allowance;
  }

  Instant now() {
    return limits.now();
  }

  String version() {
    return version;
  }

  /** How many content-creating requests have gone out. */
  long writesSent() {
    return writesSent;
  }

  Duration readyIn(int writes) throws IOException {
    return Collections.max(List.of(budget.roomIn(writes), limits.quotaIn(writes)));
  }

  /** The answer if it is a success; otherwise an error that says what to put right. */
  ApiResponse require(ApiResponse answer, Permission needed) {
    if (answer.succeeded()) {
      return answer;
    }
    String remedy =
        switch (answer.status()) {
          case 401 -> "; the token is wrong or has expired: set GH_TOKEN, or run: gh auth login";
          case 403 -> "; " + needed.remedy();
          // GitHub hides what a token may not see or change.
          case 404 -> "; either that does not exist, or " + needed.remedy();
          default -> "";
        };
    throw new BadInputException(
        "GitHub refused " + answer.address().getPath() + " (" + describe(answer) + ")" + remedy);
  }

  /**
   * Sends a request, and gives the first answer that is neither a rate limit nor a server error.
   */
  ApiResponse send(Effect effect, URI address, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    try {
      return send(effect, address, body, reached ? PATIENCE : FIRST_PATIENCE);
    } catch (UnansweredException e) {
      // The clean-up that follows must not sit out the same outage for each of its requests.
      reached = reached && effect == Effect.STARTS;
      throw e;
    }
  }

  /** Sends a request, and keeps trying for only the given time. */
  ApiResponse send(Effect effect, URI address, @Nullable JsonNode body, Duration patience)
      throws IOException, InterruptedException {
    List<UnansweredException> failures = new ArrayList<>();
    return new Backoff(pacer, patience, FIRST_PAUSE, LONGEST_PAUSE)
        .until(
            () -> {
              try {
                return Optional.of(sendWithinLimits(effect, address, body));
              } catch (UnansweredException e) {
                if (effect == Effect.STARTS && !(e.getCause() instanceof ConnectException)) {
                  throw e;
                }
                failures.add(e);
                if (failures.size() == 3) {
                  say.accept(
                      e.getMessage() + "; trying again for up to " + RateLimits.inWords(patience));
                }
                return Optional.empty();
              }
            })
        .orElseThrow(() -> failures.get(failures.size() - 1));
  }

  private ApiResponse sendWithinLimits(Effect effect, URI address, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    for (int waits = 0; waits <= MOST_LIMIT_WAITS; waits++) {
      pace(effect);
      ApiResponse answer = sendOnce(effect, address, body);
      Optional<Duration> wait = limits.waitAfter(answer, waits);
      if (wait.isPresent()) {
        allowance.require();
        waitFor(wait.get());
      } else if (isRetired(answer)) {
        version = Client.NEXT_VERSION;
      } else if (answer.status() != 401 || !access.renew()) {
        return answer;
      }
    }
    throw new IOException("GitHub's rate limit does not lift; see what else uses this token");
  }

  private boolean isRetired(ApiResponse answer) {
    return answer.status() == 410 && version.equals(Client.VERSION);
  }

  private ApiResponse sendOnce(Effect effect, URI address, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    ApiResponse answer;
    try {
      answer = transport.send(effect.method, address, body, version);
    } catch (Allowance.SpentException e) {
      throw e;
    } catch (IOException e) {
      String why = access.redact(requireNonNullElse(e.getMessage(), "cannot connect"));
      throw new UnansweredException(
          "no answer from " + access.api() + " (" + why + "); check the network and GITHUB_API_URL",
          e);
    }
    if (answer.status() >= 500) {
      throw new UnansweredException(access.api() + " is failing (" + describe(answer) + ")", null);
    }
    reached = true;
    return answer;
  }

  private void pace(Effect effect) throws IOException, InterruptedException {
    allowance.require();
    waitFor(effect.budgeted ? readyIn(1) : limits.quotaIn(1));
    boolean read = effect == Effect.READS;
    Duration last = lastSent.get(read);
    if (last != null) {
      Duration rest = last.plus(read ? BETWEEN_READS : BETWEEN_WRITES).minus(pacer.ticks());
      if (!rest.isNegative()) {
        pacer.sleep(rest);
      }
    }
    lastSent.put(read, pacer.ticks());
    if (effect.budgeted) {
      budget.spend();
      writesSent++;
    }
  }

  private void waitFor(Duration wait) throws InterruptedException {
    if (!wait.isZero()) {
      say.accept("Waiting " + RateLimits.inWords(wait) + " for GitHub's rate limit");
      pacer.sleep(wait);
    }
  }

  private String describe(ApiResponse answer) {
    String message = access.redact(answer.message()).replaceAll("\\p{Cntrl}+", " ");
    return answer.status() + (message.isEmpty() ? "" : ": " + message);
  }
}
