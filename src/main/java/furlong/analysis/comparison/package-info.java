/** Compares arms: measurements in; summaries, ratios with intervals, and findings out. No I/O. */
@NullMarked
package furlong.analysis.comparison;

import org.jspecify.annotations.NullMarked;
