package furlong.github;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A listing, read one page at a time. GitHub answers 502 to a page that takes it too long to build,
 * so a page that fails is asked for in smaller ones.
 */
public final class Pages<T> {
  private static final Pattern SIZE = Pattern.compile("(?<=[?&]per_page=)(100|20)\\b");
  private static final Pattern NUMBER = Pattern.compile("(?<=[?&]page=)\\d{1,6}\\b");
  private static final int SPLIT = 5;

  /**
   * A failing page is tried for this long before it is split. That allows a second try, so that one
   * stray error does not multiply the requests.
   */
  private static final Duration BEFORE_SPLITTING = Duration.ofSeconds(1);

  private final Client client;
  private final Permission needed;
  private final String items;
  private final Function<JsonNode, T> parser;
  private @Nullable URI next;
  private @Nullable Duration patience;
  private int total;
  private Predicate<T> isWanted = item -> true;

  /** {@code items} is the JSON pointer to a page's list. */
  Pages(Client client, String path, Permission needed, String items, Function<JsonNode, T> parser) {
    this.client = client;
    this.needed = needed;
    this.items = items;
    this.parser = parser;
    this.next = client.address(path);
  }

  /** Ends the listing before its first item that is not wanted. */
  Pages<T> takeWhile(Predicate<T> wanted) {
    isWanted = wanted;
    return this;
  }

  /**
   * Tries even the smallest page for only this long, for a caller that has another way to go on.
   */
  Pages<T> tryingFor(Duration limit) {
    patience = limit;
    return this;
  }

  public boolean hasNext() {
    return next != null;
  }

  public List<T> next() throws IOException, InterruptedException {
    ApiResponse page = client.require(read(requireNonNull(next)), needed);
    JsonNode listed = page.body().at(items);
    List<T> found = listed.valueStream().map(parser).takeWhile(isWanted).toList();
    next = found.isEmpty() || found.size() < listed.size() ? null : page.nextPage().orElse(null);
    total = page.body().path("total_count").asInt();
    return found;
  }

  /** What the pages not yet read hold. */
  public List<T> rest() throws IOException, InterruptedException {
    List<T> all = new ArrayList<>();
    while (hasNext()) {
      all.addAll(next());
    }
    return all;
  }

  /**
   * How many items match, as the last page said. A filtered listing of runs gives only 1,000 of
   * them.
   */
  public int total() {
    return total;
  }

  private ApiResponse read(URI page) throws IOException, InterruptedException {
    Matcher size = SIZE.matcher(page.toString());
    if (!size.find()) {
      return patience == null
          ? client.send(Client.Effect.READS, page, null)
          : client.send(Client.Effect.READS, page, null, patience);
    }
    try {
      return client.send(Client.Effect.READS, page, null, BEFORE_SPLITTING);
    } catch (Client.UnansweredException tooLarge) {
      String smaller = size.replaceFirst(String.valueOf(Integer.parseInt(size.group()) / SPLIT));
      return read(
          URI.create(
              NUMBER
                  .matcher(smaller)
                  .replaceFirst(
                      old -> String.valueOf((Integer.parseInt(old.group()) - 1) * SPLIT + 1))));
    }
  }
}
