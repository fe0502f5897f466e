/** What every command has in common: its exit codes, its errors and the values of its options. */
@NullMarked
package furlong.support.command;

import org.jspecify.annotations.NullMarked;
