package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.Summarizer;
import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.Spread;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.support.time.Durations;
import furlong.support.time.Rfc3339;
import furlong.testing.Records;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** The fast reader against a plain one, on seeded stores. */
class ReaderPropertiesTest {
  private static final List<String> NAMES =
      List.of("a", " a ", "b", "", "rsync", "r_ync", "provider.acquire", "é\"\\\n", "日本😀");

  @Property(seed = "1", tries = 60)
  void theFastReaderAgreesWithAPlainOne(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int blockSize) throws Exception {
    String store = store(new Random(seed), 40);
    Summarizer summarizer = new Summarizer(Filter.of("", Instant.EPOCH, List.of(), ""));

    read(store.getBytes(UTF_8), blockSize, warning -> {}).forEach(summarizer);

    Map<String, Spread> fast = new TreeMap<>();
    for (GroupSummary group : summarizer.finish().groups()) {
      String provider = group.provider().toLowerCase(Locale.ROOT);
      fast.put(provider + " total", group.total());
      fast.put(provider + " runner", group.runnerTotal());
      group
          .runnerPhases()
          .forEach(
              phase ->
                  fast.put(
                      provider + " runnerPhases " + phase.name() + phase.opaque(), phase.times()));
      group
          .syncPhases()
          .forEach(
              phase -> fast.put(provider + " syncPhases " + phase.name() + false, phase.times()));
    }
    fast.values().removeIf(spread -> spread.n() == 0);
    assertThat(fast).isEqualTo(plainly(store));
  }

  @Property(seed = "2", tries = 4)
  void aStoreCutAtAnyByteKeepsEveryWholeRecord(@ForAll long seed) throws Exception {
    byte[] store = store(new Random(seed), 3).getBytes(UTF_8);
    List<Measurement> all = read(store, 4096, warning -> {});
    byte[] later = ("\n" + Records.timing("'provider':'later'")).getBytes(UTF_8);

    int whole = 0;
    for (int cut = 0; cut < store.length; cut++) {
      whole += store[cut] == '\n' ? 1 : 0;
      List<String> warnings = new ArrayList<>();
      ByteArrayOutputStream goneOn = new ByteArrayOutputStream();
      goneOn.write(store, 0, cut);

      assertThat(read(goneOn.toByteArray(), 4096, warnings::add)).isEqualTo(all.subList(0, whole));
      goneOn.write(later);
      assertThat(read(goneOn.toByteArray(), 4096, warnings::add)).hasSize(whole + 1);

      boolean torn = cut > 0 && store[cut] != '\n' && store[cut - 1] != '\n';
      String place = "store:" + (whole + 1) + ":";
      assertThat(warnings).hasSize(torn ? 2 : 0).allMatch(warning -> warning.startsWith(place));
    }
  }

  @Property(seed = "5", tries = 5)
  void aDamagedStoreReadsTheSameInOneBlockAsLineByLine(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    byte[] whole =
        Records.timing("'provider':'aws','totalMs':10,'runnerPhases':[{'name':'a'}]")
            .repeat(3)
            .getBytes(UTF_8);
    byte[] mistakes = "\n\n\n\r\r \"{}[],:0".getBytes(UTF_8);

    for (int at = 0; at < whole.length; at++) {
      ByteArrayOutputStream store = new ByteArrayOutputStream();
      store.write(whole, 0, at);
      store.write(mistakes[random.nextInt(mistakes.length)]);
      int rest = at + random.nextInt(2);
      store.write(whole, rest, whole.length - rest);
      // A space at the start of a line makes the reader take that line by itself.
      String spaced = " " + store.toString(UTF_8).replace("\n", "\n ");

      assertThat(outcome(store.toByteArray()))
          .as(spaced)
          .isEqualTo(outcome(spaced.getBytes(UTF_8)));
    }
  }

  private static List<Object> outcome(byte[] store) throws Exception {
    List<Object> outcome = new ArrayList<>();
    try {
      outcome.addAll(read(store, 4096, outcome::add));
    } catch (BadInputException e) {
      outcome.add(e.getMessage().split(" ", 2)[0]);
    }
    return outcome;
  }

  @Property(seed = "3", tries = 300)
  void readsEveryTimeThatJavaWrites(
      @ForAll @LongRange(max = 200_000_000_000L) long second,
      @ForAll @IntRange(max = 999_999_999) int nano,
      @ForAll @IntRange(min = -1080, max = 1080) int offsetMinutes) {
    Instant time = Instant.ofEpochSecond(second, nano);

    assertThat(
            Rfc3339.parse(
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                    time.atOffset(ZoneOffset.ofTotalSeconds(60 * offsetMinutes)))))
        .isEqualTo(time);
  }

  @Property(seed = "4", tries = 300)
  void readsEveryDurationThatItWrites(@ForAll @LongRange(min = 1) long nanos) {
    assertThat(Durations.parse(Durations.format(Duration.ofNanos(nanos))))
        .contains(Duration.ofNanos(nanos));
  }

  static List<Measurement> read(byte[] store, int blockSize, Consumer<String> warn)
      throws IOException, InterruptedException {
    List<Measurement> records = new ArrayList<>();
    new Scan(Path.of("store"), records::add, warn)
        .run(new Blocks(new ByteArrayInputStream(store), blockSize));
    return records;
  }

  /** The format's rules, applied to whole JSON trees with no thought for speed. */
  private static Map<String, Spread> plainly(String store) throws IOException {
    Map<String, List<Long>> samples = new TreeMap<>();
    for (String line : store.split("\n")) {
      JsonNode timing = Json.MAPPER.readTree(line).get("timing");
      Map<String, Long> own = new HashMap<>(Map.of("total", timing.path("totalMs").asLong()));
      if (timing.path("runnerTotalMs").asLong() > 0) {
        own.put("runner", timing.path("runnerTotalMs").asLong());
      }
      for (String kind : List.of("runnerPhases", "syncPhases")) {
        for (JsonNode phase : timing.path(kind)) {
          long ms = phase.path("ms").asLong();
          boolean runner = kind.equals("runnerPhases");
          if (!phase.get("name").asText().isBlank()
              && (runner ? ms > 0 : ms >= 0 && !phase.path("skipped").asBoolean())) {
            own.merge(
                kind
                    + " "
                    + phase.get("name").asText().strip()
                    + (runner && phase.path("opaque").asBoolean()),
                ms,
                Long::sum);
          }
        }
      }
      if (timing.path("exitCode").asInt() == 0) {
        own.forEach(
            (name, ms) ->
                samples
                    .computeIfAbsent(
                        timing.get("provider").asText().toLowerCase(Locale.ROOT) + " " + name,
                        key -> new ArrayList<>())
                    .add(ms));
      }
    }
    Map<String, Spread> spreads = new TreeMap<>();
    samples.forEach(
        (name, values) -> {
          Collections.sort(values);
          int n = values.size();
          long median =
              BigInteger.valueOf(values.get((n - 1) / 2))
                  .add(BigInteger.valueOf(values.get(n / 2)))
                  .divide(BigInteger.TWO)
                  .longValue();
          spreads.put(
              name,
              new Spread(
                  n, median, n < 3 ? null : values.get((int) Math.ceil(n * 95 / 100.0) - 1)));
        });
    return spreads;
  }

  private static String store(Random random, int records) {
    StringBuilder store = new StringBuilder();
    for (int i = 0; i < records; i++) {
      ObjectNode record =
          Json.MAPPER
              .createObjectNode()
              .put("schemaVersion", 1)
              .put("recordedAt", "2026-03-01T10:00:00.5+02:00");
      if (random.nextInt(3) == 0) {
        record
            .putArray("unknown")
            .add(-1.5e-30)
            .addNull()
            .add("\u0001")
            .addObject()
            .put("schemaVersion", 2);
      }
      ObjectNode timing =
          record
              .putObject("timing")
              .put("provider", List.of("aws", "AWS", "box").get(random.nextInt(3)));
      timing
          .put("exitCode", random.nextInt(6) / 5)
          .put("totalMs", random.nextInt(8) == 0 ? random.nextLong() : time(random))
          .put("runnerTotalMs", time(random));
      for (String kind : List.of("runnerPhases", "syncPhases")) {
        ArrayNode phases = timing.putArray(kind);
        for (int phase = random.nextInt(5); phase > 0; phase--) {
          phases
              .addObject()
              .put("name", NAMES.get(random.nextInt(NAMES.size())))
              .put("ms", random.nextInt(8) == 0 ? null : (Long) time(random))
              .put("opaque", random.nextBoolean())
              .put("skipped", random.nextInt(4) == 0);
        }
      }
      store.append(record).append('\n');
    }
    return store.toString();
  }

  private static long time(Random random) {
    return random.nextInt(10) == 0 ? 1L << (30 + random.nextInt(4)) : random.nextInt(20) - 4;
  }
}
