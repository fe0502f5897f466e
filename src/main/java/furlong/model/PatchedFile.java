package furlong.model;

import org.jspecify.annotations.Nullable;

/**
 * A file that a patch writes or deletes.
 *
 * @param mode git's, such as {@code 100644}
 * @param base64 its content; absent to delete it
 */
public record PatchedFile(String path, String mode, @Nullable String base64) {}
