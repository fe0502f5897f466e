package furlong.ledger;


import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of JSON object in a ledger, and their types. As in crabbox, keys ignore
 * letter case.
 */
final class Shape {
  /** Every key of every shape, by its number. */
  private static final List<Key> ALL = new ArrayList<>();

  private static final Spelling UNWRITTEN = new Spelling("");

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
              "commandMs commandPhases totalMs endToEndMs exitCode runStatus errorKind actionsRunUrl")
          .with(
              Type.TEXT,
              "leaseId runId slug syncMode syncFallbackReason label repoPath workdir stopCommand idleTimeout")
          .with(Type.TEXT, "blockedStage resourceExhaustion retryLikely leaseStopError")
          .with(
              Type.INTEGER,
              "leaseMs bootstrapMs syncTransferFiles syncTransferBytes hydrateMs probeMs")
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

  /** Any object, with its keys as they are spelt. */
  static final Shape OPEN = new Shape();

  private final Map<String, Key> keys = new HashMap<>();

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

  /** A key in its proper spelling. */
  static final class Key {
    final String name;
    final Type type;
    final Shape owner;

    /** The shape of the objects in its list. */
    final @Nullable Shape items;

    /** From 1 among the keys of all shapes; 0 for an unknown one. */
    final int number;

    /** As a compact record has it, with its quotes and its colon. */
    final Spelling written;

    private Key(String name, Type type, Shape owner, @Nullable Shape items, int number) {
      this.name = name;
      this.type = type;
      this.owner = owner;
      this.items = items;
      this.number = number;
      this.written = number == 0 ? UNWRITTEN : new Spelling('"' + name + "\":");
    }
  }

  private Shape() {}

  static int knownKeys() {
    return ALL.size();
  }

  /** An unknown key has no name, so that no reader takes it for one of another shape's. */
  Key key(String spelling) {
    Key key = keys.get(spelling);
    if (key == null && !keys.isEmpty()) {
      key = keys.get(spelling.toLowerCase(Locale.ROOT));
    }
    return key != null ? key : new Key(keys.isEmpty() ? spelling : "", Type.ANY, this, null, 0);
  }

  private Shape with(Type type, String names) {
    for (String name : names.split(" ", -1)) {
      add(name, type, null);
    }
    return this;
  }

  private Shape withList(String name, Shape items) {
    add(name, Type.OBJECTS, items);
    return this;
  }

  private void add(String name, Type type, @Nullable Shape items) {
    // Interned, a name is the very string that a reader's switch compares it with.
    Key key = new Key(name.intern(), type, this, items, ALL.size() + 1);
    ALL.add(key);
    keys.put(name, key);
    keys.putIfAbsent(name.toLowerCase(Locale.ROOT), key);
  }
}
