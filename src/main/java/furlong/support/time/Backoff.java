package furlong.support.time;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Asks again, at growing intervals, until there is an answer or time is up. */
public record Backoff(Pacer pacer, Duration limit, Duration firstPause, Duration longestPause) {
  /** Something that may have no answer yet. */
  @FunctionalInterface
  public interface Question<T> {
    Optional<T> ask() throws IOException, InterruptedException;
  }

  public static Backoff minutes(Pacer pacer, int minutes) {
    return new Backoff(
        pacer, Duration.ofMinutes(minutes), Duration.ofMillis(250), Duration.ofSeconds(2));
  }

  public <T> Optional<T> until(Question<T> question) throws IOException, InterruptedException {
    Duration deadline = pacer.ticks().plus(limit);
    Duration pause = firstPause;
    Optional<T> answer = question.ask();
    while (answer.isEmpty() && pacer.ticks().compareTo(deadline) < 0) {
      pacer.sleep(pause);
      pause = Collections.min(List.of(pause.multipliedBy(2), longestPause));
      answer = question.ask();
    }
    return answer;
  }
}
