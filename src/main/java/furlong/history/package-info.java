/**
 * Reads the imported jobs from a ledger, with the prices and the checkout that go with them, and
 * words their bill and their wait.
 */
@NullMarked
package furlong.history;

import org.jspecify.annotations.NullMarked;
