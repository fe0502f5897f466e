/**
 * Documents, tables and charts, and their formats. This package computes no figure.
 *
 * <p>A feature's {@link Report} gives a {@link Document}, a JSON value and a {@link Sheet}. {@link
 * ReportOptions} chooses a {@link Format}, which hands one of the three to its renderer.
 */
@NullMarked
package furlong.output;

import org.jspecify.annotations.NullMarked;
