/** The client of GitHub's REST API. */
@NullMarked
package furlong.github.api;

import org.jspecify.annotations.NullMarked;
