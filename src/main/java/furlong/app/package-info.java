/** One class for each thing that a user can ask for. It joins the other packages. */
@NullMarked
package furlong.app;

import org.jspecify.annotations.NullMarked;
