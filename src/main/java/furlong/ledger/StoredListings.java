package furlong.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import furlong.model.RunListing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a store's listings of runs before its records are read, since a listing may describe or
 * rename a job that stands above it. It searches for their key and parses nothing else, which takes
 * a tenth of the time of a {@link Scan}.
 */
final class StoredListings {
  /** Within a JSON string these quotes would be escaped, so this text is always a key. */
  private static final String KEY = '"' + ListingCodec.KEY + '"';

  /** A search for the key's rarest letter is many times quicker than one that begins at a quote. */
  private static final int RARE = KEY.indexOf('L');

  private StoredListings() {}

  static List<RunListing> in(Path store) throws IOException {
    List<RunListing> listings = new ArrayList<>();
    try (InputStream in = Files.newInputStream(store)) {
      Blocks blocks = new Blocks(in, Blocks.USUAL_SIZE);
      LineBuffer block = new LineBuffer();
      while (blocks.fill(block) >= 0) {
        String text = block.text();
        for (int rare = text.indexOf(KEY.charAt(RARE));
            rare >= 0;
            rare = text.indexOf(KEY.charAt(RARE), rare + 1)) {
          if (text.startsWith(KEY, rare - RARE)) {
            int end = text.indexOf('\n', rare);
            listings.addAll(read(text.substring(rare - RARE, end < 0 ? text.length() : end)));
          }
        }
      }
    } catch (NoSuchFileException e) {
      // Nothing has been recorded yet.
    }
    return listings;
  }

  private static List<RunListing> read(String fromKey) {
    try (JsonParser json = Cursor.FACTORY.createParser(("{" + fromKey).getBytes(ISO_8859_1))) {
      json.nextToken();
      Cursor in = new Cursor(json);
      return in.nextKey() ? ListingCodec.read(in) : List.of();
    } catch (IOException e) {
      // The scan reports the line, as cut short or as invalid.
      return List.of();
    }
  }
}
