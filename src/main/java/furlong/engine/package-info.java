/**
 * The only scheduler: rounds, the journal, resuming, the spending guard and the driver interface.
 */
@NullMarked
package furlong.engine;

import org.jspecify.annotations.NullMarked;
