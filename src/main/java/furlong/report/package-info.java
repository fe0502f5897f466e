/**
 * Renders what the analysis found as a table, JSON, Markdown, CSV or HTML. It computes no figure.
 */
@NullMarked
package furlong.report;

import org.jspecify.annotations.NullMarked;
