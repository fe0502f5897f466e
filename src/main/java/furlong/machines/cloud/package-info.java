/**
 * Leases machines from AWS and Hetzner for the shell driver, and makes sure that none is forgotten.
 */
@NullMarked
package furlong.machines.cloud;

import org.jspecify.annotations.NullMarked;
