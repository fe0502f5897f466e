/** Runs cells on GitHub Actions, and holds all that speaks to GitHub's API. */
@NullMarked
package furlong.driver.github;

import org.jspecify.annotations.NullMarked;
