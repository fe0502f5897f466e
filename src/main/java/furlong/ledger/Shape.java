package furlong.ledger;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of JSON object in a ledger, and their types. As in crabbox, keys ignore
 * letter case.
 */
final class Shape {
  static final Shape RECORD =
      new Shape()
          .with(Type.KEPT, "schemaVersion source benchmark timing furlong")
          .with(Type.TEXT, "recordedAt");
  static final Shape BENCHMARK =
      new Shape()
          .with(Type.KEPT, "commandFingerprint commandDisplay repoFingerprint repoName repoHead")
          .with(Type.KEPT, "providerFamily providerKind providerCategory coldRun repeatIndex");
  static final Shape TIMING =
      new Shape()
          .with(
              Type.KEPT,
              "provider machineType runnerTotalMs runnerPhases syncMs syncPhases syncSkipped")
          .with(
              Type.KEPT,
              "commandMs commandPhases totalMs exitCode runStatus errorKind actionsRunUrl")
          .with(
              Type.TEXT,
              "leaseId runId slug syncMode syncFallbackReason label repoPath workdir stopCommand idleTimeout")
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

  /** An open shape learns no more keys than this, whatever a store holds. */
  private static final int MOST_LEARNT = 64;

  /** What stands before an object's first key. */
  final Key start = new Key("", Type.ANY, null);

  private final Map<String, Key> keys = new ConcurrentHashMap<>();
  private boolean open;

  /** How a value is checked. One that is kept is checked by whoever reads it. */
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
  static final class Key {
    final String name;
    final Type type;
    final @Nullable Shape items;
    final SerializedString encoded;

    /**
     * The key that first followed it. It is only a guess at the next, so threads may race to set
     * it.
     */
    @Nullable Key next;

    private Key(String name, Type type, @Nullable Shape items) {
      this.name = name;
      this.type = type;
      this.items = items;
      this.encoded = new SerializedString(name);
    }
  }

  private Shape() {}

  /**
   * That of one of Furlong's own objects, whose keys are as they are spelt and whose reader checks
   * them.
   */
  static Shape open() {
    Shape shape = new Shape();
    shape.open = true;
    return shape;
  }

  Key key(String spelling) {
    Key key = keys.get(spelling);
    if (key == null && !open) {
      key = keys.get(spelling.toLowerCase(Locale.ROOT));
    }
    if (key == null) {
      key = new Key(spelling, Type.ANY, null);
      if (open && keys.size() < MOST_LEARNT) {
        keys.put(spelling, key);
      }
    }
    return key;
  }

  boolean has(Key key) {
    return key.equals(keys.get(key.name));
  }

  private Shape with(Type type, String names) {
    // The parser interns its keys too, so a look-up ends at the first comparison.
    Arrays.asList(names.split(" ")).forEach(name -> add(new Key(name.intern(), type, null)));
    return this;
  }

  private Shape withList(String name, Shape items) {
    add(new Key(name, Type.OBJECTS, items));
    return this;
  }

  private void add(Key key) {
    keys.put(key.name, key);
    keys.putIfAbsent(key.name.toLowerCase(Locale.ROOT), key);
  }
}
