/** The list of drivers, and the running of one command on any of their machines. */
@NullMarked
package furlong.machines;

import org.jspecify.annotations.NullMarked;
