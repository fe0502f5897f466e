/** The values that everything shares: arms, measurements, workflow runs and prices. */
@NullMarked
package furlong.model;

import org.jspecify.annotations.NullMarked;
