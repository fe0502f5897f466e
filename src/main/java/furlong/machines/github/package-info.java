/** Runs attempts on GitHub Actions: starts the runs, follows them, and removes what they leave. */
@NullMarked
package furlong.machines.github;

import org.jspecify.annotations.NullMarked;
