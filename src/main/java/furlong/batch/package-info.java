/**
 * The only scheduler. It takes a plan through its rounds on the drivers that it is handed, with a
 * journal and a limit on spending.
 */
@NullMarked
package furlong.batch;

import org.jspecify.annotations.NullMarked;
