package furlong.support.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.testing.StallingServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HttpTest {
  @Test
  @Timeout(30)
  void anAnswerThatStallsInItsBodyEndsAtTheTimeout() throws Exception {
    try (StallingServer server = new StallingServer("[1, 2, 3]")) {
      HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.address()));

      assertThatThrownBy(() -> new Http(Duration.ofSeconds(1)).send("GET", request, null))
          .isInstanceOf(HttpTimeoutException.class)
          .hasMessage("no answer within 1 s");
    }
  }
}
