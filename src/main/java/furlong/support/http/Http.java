package furlong.support.http;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests, and gives up on an answer that does not arrive whole in time. */
public final class Http {
  /** The client follows no redirect, because it would carry a token to the other host. */
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(Duration.ofSeconds(20))
          .build();

  private final Duration timeout;

  /** The timeout covers a whole exchange, from connecting to the last byte of the answer. */
  public Http(Duration timeout) {
    this.timeout = timeout;
  }

  /**
   * Sends JSON, or no body if it is null, to the address and with the headers that the request has.
   */
  public HttpResponse<byte[]> send(
      String method, HttpRequest.Builder request, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    request.setHeader("User-Agent", "furlong");
    if (body == null) {
      request.method(method, BodyPublishers.noBody());
    } else {
      request.setHeader("Content-Type", "application/json");
      request.method(method, BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
    }
    // The JDK's own timeout ends when the headers have arrived, but a body can stall too.
    CompletableFuture<HttpResponse<byte[]>> pending =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      return pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no answer within " + timeout.toSeconds() + " s");
    } finally {
      pending.cancel(true);
    }
  }
}
