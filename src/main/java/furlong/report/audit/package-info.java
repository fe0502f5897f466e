/** An audit, in each format. */
@NullMarked
package furlong.report.audit;

import org.jspecify.annotations.NullMarked;
