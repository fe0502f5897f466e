package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * How a batch chose its number of rounds. The analysis must use the interval that goes with it.
 *
 * @param sequential whether cells stopped as soon as their findings were in
 * @param repeats the fixed number of rounds, or the most that a sequential cell may take
 * @param baseline the arm that the stopping rule compared the others with
 * @param metric what it compared them on; absent for the default
 * @param margin within which arms count as equivalent: 0.05 is 5%
 */
@RecordBuilder
public record Design(
    boolean sequential,
    int repeats,
    String baseline,
    @Nullable String metric,
    double margin,
    long seed)
    implements DesignBuilder.With {}
