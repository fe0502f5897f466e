/** Renders a comparison of arms. */
@NullMarked
package furlong.compare.report;

import org.jspecify.annotations.NullMarked;
