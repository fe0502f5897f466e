/**
 * Leases machines from AWS and Hetzner for the shell driver, and makes sure that none is forgotten.
 */
@NullMarked
package furlong.driver.cloud;

import org.jspecify.annotations.NullMarked;
