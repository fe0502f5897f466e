package furlong.history.analysis;

/** A change to how past jobs went. One change serves for both the bill and the wait. */
@FunctionalInterface
public interface WhatIf {
  WhatIf NOTHING = job -> job;

  /** The job after this change; the same one if the change does not touch it. */
  ReplayedJob apply(ReplayedJob job);

  /** Both changes. What one has saved, the other cannot save again. */
  default WhatIf and(WhatIf next) {
    return job -> next.apply(apply(job));
  }
}
