/** Runs attempts on a machine with a shell: this one, an SSH host or a leased one. */
@NullMarked
package furlong.machines.shell;

import org.jspecify.annotations.NullMarked;
