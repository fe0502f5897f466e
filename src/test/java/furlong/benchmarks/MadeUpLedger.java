package furlong.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import furlong.model.CommandId;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A ledger as crabbox would leave it after years: records of about 1 KB, with phases, on several
 * providers.
 */
final class MadeUpLedger {
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final List<String> PROVIDERS =
      List.of("aws", "hetzner", "ssh", "e2b", "local-container");
  private static final List<CommandId> COMMANDS =
      Stream.of("make check", "npm run build", "pytest -q tests")
          .map(text -> CommandId.ofWords(List.of(text.split(" "))))
          .toList();
  private static final int RECORDS_PER_COMMIT = 500;

  private final Random random;
  private final JsonGenerator json;

  private MadeUpLedger(Random random, JsonGenerator json) {
    this.random = random;
    this.json = json;
  }

  static void write(Path file, int records, long seed) throws IOException {
    try (JsonGenerator json =
        new JsonFactory().setRootValueSeparator("").createGenerator(Files.newOutputStream(file))) {
      MadeUpLedger ledger = new MadeUpLedger(new Random(seed), json);
      for (int i = 0; i < records; i++) {
        ledger.record(i);
      }
    }
  }

  private void record(int number) throws IOException {
    String provider = PROVIDERS.get(random.nextInt(PROVIDERS.size()));
    int command = random.nextInt(COMMANDS.size());
    String head = String.format(Locale.ROOT, "%08x", number / RECORDS_PER_COMMIT).repeat(5);
    RepositoryId repository = RepositoryId.of("app", "https://example.com/app.git", head);
    ProviderClass sort = ProviderClass.of(provider);
    json.writeStartObject();
    json.writeNumberField("schemaVersion", 1);
    json.writeStringField(
        "recordedAt", START.plusMillis(30_000L * number + random.nextInt(1000)).toString());
    json.writeStringField("source", random.nextInt(4) == 0 ? Subject.RUN : Subject.BENCH_RUN);
    json.writeObjectFieldStart("benchmark");
    json.writeStringField("commandFingerprint", COMMANDS.get(command).fingerprint());
    json.writeStringField("commandDisplay", COMMANDS.get(command).display());
    json.writeStringField("repoFingerprint", repository.fingerprint());
    json.writeStringField("repoName", repository.name());
    json.writeStringField("repoHead", repository.head());
    json.writeStringField("providerFamily", sort.family());
    json.writeStringField("providerKind", sort.kind());
    json.writeStringField("providerCategory", sort.category());
    if (random.nextInt(4) > 0) {
      json.writeBooleanField("coldRun", random.nextBoolean());
    }
    json.writeNumberField("repeatIndex", 1 + number % 5);
    json.writeEndObject();
    timing(provider, 20_000 * (1 + command));
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private void timing(String provider, int usualMs) throws IOException {
    String lease = "cbx_" + Long.toHexString(random.nextLong() >>> 16);
    long acquire = around(15_000);
    long connect = around(600);
    long manifest = around(80);
    long transfer = around(4000);
    long command = around(usualMs);
    long total = connect + manifest + transfer + command;
    boolean failed = random.nextInt(20) == 0;
    json.writeObjectFieldStart("timing");
    json.writeStringField("provider", provider);
    json.writeStringField("leaseId", lease);
    json.writeNumberField("runnerTotalMs", acquire + total);
    phases(
        "runnerPhases",
        "provider.acquire connect.ssh workspace.sync command",
        acquire,
        connect,
        manifest + transfer,
        command);
    json.writeNumberField("syncMs", manifest + transfer);
    phases("syncPhases", "manifest rsync", manifest, transfer);
    json.writeBooleanField("syncSkipped", false);
    json.writeNumberField("commandMs", command);
    json.writeNumberField("totalMs", total);
    json.writeNumberField("endToEndMs", acquire + total);
    json.writeNumberField("exitCode", failed ? 2 : 0);
    json.writeStringField("runStatus", failed ? "failed" : "succeeded");
    json.writeStringField("machineType", random.nextBoolean() ? "small" : "large");
    json.writeStringField("workdir", "/home/ci/" + lease + "/app");
    json.writeEndObject();
  }

  private void phases(String key, String names, long... ms) throws IOException {
    json.writeArrayFieldStart(key);
    int phase = 0;
    for (String name : names.split(" ", -1)) {
      json.writeStartObject();
      json.writeStringField("name", name);
      json.writeNumberField("ms", ms[phase++]);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private long around(int ms) {
    return 1 + (long) (ms * Math.exp(0.2 * random.nextGaussian()));
  }
}
