package furlong.ledger;

import furlong.model.BatchAttempt;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import java.util.Arrays;

/**
 * The attempts and jobs that have been seen. There may be millions, so each is kept as a hash of 64
 * bits: among a million, the chance that any two are taken for one is 1 in 30 million.
 */
public final class SeenKeys {
  private static final long ODD_GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private long[] slots = new long[1 << 10];
  private int size;

  /**
   * Notes the record, and tells whether it is new. A record with neither an attempt's key nor a
   * job's id always counts as new, as in crabbox.
   */
  public boolean add(Measurement record) {
    ImportedJob job = record.job();
    if (job != null && job.id() != 0) {
      return add(mix(mix(mix(0, job.run().id()), job.id()), job.run().attempt()));
    }
    BatchAttempt attempt = record.attempt();
    return attempt == null
        || attempt.key().isEmpty()
        || add(mix(mix(1, attempt.batch()), attempt.key()));
  }

  private boolean add(long hash) {
    if (size > slots.length * 0.7) {
      long[] old = slots;
      slots = new long[2 * old.length];
      Arrays.stream(old).filter(kept -> kept != 0).forEach(kept -> slots[slotOf(kept)] = kept);
    }
    long key = hash == 0 ? 1 : hash;
    int slot = slotOf(key);
    if (slots[slot] == key) {
      return false;
    }
    slots[slot] = key;
    size++;
    return true;
  }

  /** Where the key is, or else the free place where it belongs. */
  private int slotOf(long key) {
    int slot = (int) key & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != key) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private static long mix(long hash, String text) {
    long mixed = mix(hash, text.length());
    for (int i = 0; i < text.length(); i++) {
      mixed = mix(mixed, text.charAt(i));
    }
    return mixed;
  }

  private static long mix(long hash, long value) {
    long product = (hash ^ value) * ODD_GOLDEN_RATIO;
    product = (product ^ (product >>> 32)) * ODD_GOLDEN_RATIO;
    return product ^ (product >>> 29);
  }
}
