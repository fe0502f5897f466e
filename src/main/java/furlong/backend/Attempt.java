package furlong.backend;

import furlong.observation.Observation;
import furlong.pricing.Price;
import furlong.suite.Arm;

/**
 * One workload on one arm in one round.
 *
 * @param key unique among all batches, of lower-case letters, digits and dashes, and at most 48
 *     long. It begins with the batch's id. An attempt that is run again gets a new key, so a key
 *     starts at most one thing.
 * @param round from 1; 0 is the unmeasured run that warms the arm
 */
public record Attempt(String key, Arm arm, Workload workload, int round) {
  public boolean isWarmUp() {
    return round == 0;
  }

  /** An observation of this attempt, with what the plan knows filled in. */
  public Observation.Builder observe() {
    return observe(workload.fixtureName(), workload.scenarioName());
  }

  /** The same for one part of the attempt, such as a job of a workflow. */
  public Observation.Builder observe(String fixture, String scenario) {
    Observation.Builder builder =
        Observation.builder(arm.name(), fixture, scenario, round).provider(arm.provider());
    Price price = arm.price();
    return price == null ? builder : builder.arch(price.arch()).vcpus(price.vcpus());
  }
}
