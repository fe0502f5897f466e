package furlong.history.analysis;

/**
 * How much of what exists a history has read.
 *
 * @param runsListed every run that the API has listed, skipped ones included
 * @param runsRead those of them whose jobs were asked for
 * @param runsEstimated those that stand in the history as copies of runs that were read
 * @param runsLeftOut those of workflows of which no run was read, which are in no figure
 * @param listedSeconds the time that all the listed runs took, of which those took {@code
 *     leftOutSeconds}
 * @param savedWithoutJobs the runs that succeeded by a saved list, and whose jobs were not given
 */
public record Sample(
    long runsListed,
    long runsRead,
    long runsEstimated,
    long runsLeftOut,
    double listedSeconds,
    double leftOutSeconds,
    long savedWithoutJobs) {
  public static final Sample NONE = new Sample(0, 0, 0, 0, 0, 0, 0);

  /** Whether some listed runs have not been read, so that sums are estimates. */
  public boolean isPartial() {
    return runsEstimated + runsLeftOut > 0;
  }

  /**
   * What the runs that are left out would add to a sum, as a share of it, if they were like the
   * others.
   */
  public double leftOutShare() {
    return leftOutSeconds / Math.max(1, listedSeconds - leftOutSeconds);
  }

  public Sample plus(Sample other) {
    return new Sample(
        runsListed + other.runsListed,
        runsRead + other.runsRead,
        runsEstimated + other.runsEstimated,
        runsLeftOut + other.runsLeftOut,
        listedSeconds + other.listedSeconds,
        leftOutSeconds + other.leftOutSeconds,
        savedWithoutJobs + other.savedWithoutJobs);
  }
}
