/**
 * The only scheduler: plans rounds, journals the intent before each side effect, resumes, stops and
 * guards spending.
 */
@NullMarked
package furlong.batch;

import org.jspecify.annotations.NullMarked;
