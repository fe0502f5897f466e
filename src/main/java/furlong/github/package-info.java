/** The client of GitHub's REST API. */
@NullMarked
package furlong.github;

import org.jspecify.annotations.NullMarked;
