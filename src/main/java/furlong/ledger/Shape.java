package furlong.ledger;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of JSON object in a ledger, and their types. As in crabbox, keys ignore
 * letter case.
 */
final class Shape {
  static final Shape RECORD =
      new Shape().with(Type.KEPT, "schemaVersion recordedAt source benchmark timing furlong");
  static final Shape BENCHMARK =
      new Shape()
          .with(Type.KEPT, "commandFingerprint commandDisplay repoFingerprint repoName repoHead")
          .with(Type.KEPT, "providerFamily providerKind providerCategory coldRun repeatIndex");
  static final Shape TIMING =
      new Shape()
          .with(
              Type.KEPT,
              "provider machineType leaseId runnerTotalMs runnerPhases syncMs syncPhases syncSkipped")
          .with(
              Type.KEPT,
              "commandMs commandPhases totalMs exitCode runStatus errorKind actionsRunUrl")
          .with(
              Type.TEXT,
              "runId slug syncMode syncFallbackReason label repoPath workdir stopCommand idleTimeout")
          .with(Type.TEXT, "blockedStage resourceExhaustion retryLikely leaseStopError")
          .with(
              Type.INTEGER,
              "endToEndMs leaseMs bootstrapMs syncTransferFiles syncTransferBytes hydrateMs probeMs")
          .with(Type.FLAG, "syncDelegated leaseStopped")
          .with(Type.OBJECT, "failureEvidence")
          .withList(
              "artifacts",
              new Shape().with(Type.TEXT, "kind path template").with(Type.INTEGER, "bytes"))
          .withList("artifactChanges", new Shape().with(Type.TEXT, "path status"))
          .withList(
              "schemaValidations",
              new Shape()
                  .with(Type.TEXT, "artifact schema error")
                  .with(Type.FLAG, "valid")
                  .with(Type.TEXTS, "violations"));
  static final Shape PHASE =
      new Shape().with(Type.KEPT, "name ms skipped").with(Type.TEXT, "reason");
  static final Shape RUNNER_PHASE =
      new Shape()
          .with(Type.KEPT, "name ms opaque")
          .with(Type.TEXT, "reason provider leaseId slug runId machineType")
          .with(Type.INTEGER, "transferCount transferBytes");

  /**
   * The shape of Furlong's own objects. This shape lists no keys, so each key is taken as it is
   * spelled.
   */
  static final Shape OPEN = new Shape();

  private final Map<String, Key> keys = new HashMap<>();

  /** How a key's value is checked. A {@code KEPT} value is checked by the codec that reads it. */
  enum Type {
    KEPT,
    TEXT,
    TEXTS,
    INTEGER,
    FLAG,
    OBJECT,
    OBJECTS,
    ANY
  }

  /** A key in its proper spelling; {@code items} is the shape of the objects in its list. */
  record Key(String name, Type type, @Nullable Shape items) {
    static Key unknown(String spelling) {
      return new Key(spelling, Type.ANY, null);
    }
  }

  private Shape() {}

  Key key(String spelling) {
    Key key = keys.get(spelling);
    if (key == null && !keys.isEmpty()) {
      key = keys.get(spelling.toLowerCase(Locale.ROOT));
    }
    return key == null ? Key.unknown(spelling) : key;
  }

  private Shape with(Type type, String names) {

    Arrays.asList(names.split(" ")).forEach(name -> add(new Key(name, type, null)));
    return this;
  }

  private Shape withList(String name, Shape items) {
    add(new Key(name, Type.OBJECTS, items));
    return this;
  }

  private void add(Key key) {
    keys.put(key.name(), key);
    keys.putIfAbsent(key.name().toLowerCase(Locale.ROOT), key);
  }
}
