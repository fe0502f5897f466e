/** Renders a comparison of arms. */
@NullMarked
package furlong.report.comparison;

import org.jspecify.annotations.NullMarked;
