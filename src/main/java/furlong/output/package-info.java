/** Documents, tables and charts, and their formats. It computes no figure. */
@NullMarked
package furlong.output;

import org.jspecify.annotations.NullMarked;
