/** The reports on a ledger: its summary, its check, its trends and its forecast. */
@NullMarked
package furlong.report.history;

import org.jspecify.annotations.NullMarked;
