/** What a batch is asked to do. */
@NullMarked
package furlong.batch.plan;

import org.jspecify.annotations.NullMarked;
