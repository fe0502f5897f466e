package furlong.github.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A listing, read one page at a time. */
public final class Pages<T> {
  private final Client client;
  private final Permission needed;
  private final String items;
  private final Function<JsonNode, T> parser;
  private @Nullable URI next;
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

  public boolean hasNext() {
    return next != null;
  }

  public List<T> next() throws IOException, InterruptedException {
    ApiResponse page =
        client.require(client.send(Client.Effect.READS, requireNonNull(next), null), needed);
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

  /** How many match, as the last page said. A filtered listing of runs gives only 1,000 of them. */
  public int total() {
    return total;
  }
}
