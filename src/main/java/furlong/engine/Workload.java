package furlong.engine;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What an attempt runs. It is stored in the journal, so it holds only data. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Cell.class, name = "cell"),
  @JsonSubTypes.Type(value = UserCommand.class, name = "command"),
  @JsonSubTypes.Type(value = UserWorkflow.class, name = "workflow")
})
public sealed interface Workload permits Cell, UserCommand, UserWorkflow {
  /** The {@code fixture} of its measurements. */
  String fixtureName();

  /** The {@code scenario} of its measurements. */
  String scenarioName();

  /** How many separately billed jobs one attempt may be. */
  default int jobs() {
    return 1;
  }

  /** Whether some of those jobs run on a runner without a price, whatever the arm. */
  default boolean unpriced() {
    return false;
  }

  /**
   * What runs once on each arm, unmeasured, before this in a warmed batch. Equal ones are run once.
   */
  default Workload warmUp() {
    return this;
  }
}
