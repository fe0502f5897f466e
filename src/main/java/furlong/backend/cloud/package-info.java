/**
 * Leases machines from AWS and Hetzner for the shell backend, and makes sure that none is
 * forgotten.
 */
@NullMarked
package furlong.backend.cloud;

import org.jspecify.annotations.NullMarked;
