package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import furlong.support.http.Http;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends one request to the API, following its redirects and revalidating by ETag. */
final class Transport {

  private static final int MOST_REDIRECTS = 5;
  private static final int MOST_CACHED = 8;

  private final Http http = new Http(Duration.ofSeconds(60));

  private final Map<URI, ApiResponse> cached = new LinkedHashMap<>(MOST_CACHED, 0.75f, true);
  private final Access access;
  private final RateLimits limits;
  private final Allowance allowance;

  Transport(Access access, RateLimits limits, Allowance allowance) {
    this.allowance = allowance;
    this.access = access;
    this.limits = limits;
  }

  ApiResponse send(String method, URI address, @Nullable JsonNode body, String version)
      throws IOException, InterruptedException {
    URI target = address;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      ApiResponse answer = exchange(method, target, body, version);
      Optional<String> moved = answer.header("location");
      if (answer.status() / 100 != 3 || moved.isEmpty()) {
        return answer;
      }
      // A renamed repository answers with its new address, and has done nothing yet.
      target = target.resolve(moved.get());
    }
    throw new BadInputException(access.api() + " redirects without end; check GITHUB_API_URL");
  }

  private ApiResponse exchange(String method, URI address, @Nullable JsonNode body, String version)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder()
            .header("Authorization", access.authorization(address))
            .uri(address)
            .header("Accept", "application/vnd.github+json")
            .header("X-GitHub-Api-Version", version);

    boolean read = method.equals("GET");
    ApiResponse known = read ? cached.get(address) : null;
    if (known != null) {
      request.header("If-None-Match", known.header("etag").orElseThrow());
    }
    allowance.spend();
    HttpResponse<byte[]> response = http.send(method, request, body);
    ApiResponse answer =
        new ApiResponse(address, response.statusCode(), response.headers(), parse(response.body()));
    limits.learnFrom(answer);
    if (answer.status() == 304 && known != null) {
      return known;
    }
    if (answer.status() == 200 && !answer.body().isContainerNode()) {
      throw new IOException("its answer is not JSON");
    }
    if (read && answer.succeeded() && answer.header("etag").isPresent()) {
      cached.put(address, answer);
      if (cached.size() > MOST_CACHED) {
        cached.remove(cached.keySet().iterator().next());
      }
    }
    return answer;
  }

  private static JsonNode parse(byte[] body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException e) {
      // Proxies and outages answer in HTML.
      return MissingNode.getInstance();
    }
  }
}
