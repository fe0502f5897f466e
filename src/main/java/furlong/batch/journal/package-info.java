/**
 * The journal's format. The names and components of these records are what is on disk, so they only
 * ever gain members, and they hold no type from another package of Furlong.
 */
@NullMarked
package furlong.batch.journal;

import org.jspecify.annotations.NullMarked;
