/** A made-up repository, with which a newcomer can try an audit. */
@NullMarked
package furlong.audit.example;

import org.jspecify.annotations.NullMarked;
