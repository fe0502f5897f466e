package furlong.workflow;

import furlong.workflow.expression.PartialValue;

/** The answer to a question that the files alone may not settle, such as whether a job runs. */
public enum Certainty {
  NO,
  MAYBE,
  YES;

  public static Certainty of(boolean certain) {
    return certain ? YES : NO;
  }

  static Certainty of(PartialValue condition) {
    return !condition.mayBeTrue() ? NO : condition.json() == null ? MAYBE : YES;
  }

  public Certainty and(Certainty other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Certainty or(Certainty other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
