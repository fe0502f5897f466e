/** The one way in which Furlong's own API clients send a request. */
@NullMarked
package furlong.support.http;

import org.jspecify.annotations.NullMarked;
