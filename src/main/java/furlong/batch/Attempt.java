package furlong.batch;

import furlong.batch.plan.Cell;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Price;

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

  /** The cell that the attempt runs. Only a driver of a suite's cells may ask. */
  public Cell cell() {
    return (Cell) workload;
  }

  /** Begins this attempt's measurement, with what the plan knows filled in. */
  public MeasurementBuilder measurement() {
    return measurement(workload.fixtureName(), workload.scenarioName());
  }

  /** Begins the measurement of one part of the attempt, such as a job of a workflow. */
  public MeasurementBuilder measurement(String fixture, String scenario) {
    MeasurementBuilder builder =
        Measurement.builder(arm.name(), fixture, scenario, round)
            .provider(arm.provider())
            .host(arm.machine().hostKey());
    Price price = arm.price();
    return price == null ? builder : builder.arch(price.arch()).vcpus(price.vcpus());
  }
}
