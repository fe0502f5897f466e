/** Compares arms: measurements in; summaries, ratios with intervals, and findings out. No I/O. */
@NullMarked
package furlong.compare.analysis;

import org.jspecify.annotations.NullMarked;
