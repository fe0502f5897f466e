package furlong.model;

import org.jspecify.annotations.Nullable;

/**
 * Which attempt of which batch a ledger's measurement is.
 *
 * @param key unique among all attempts, so that none counts twice
 * @param origin a fingerprint of the repository alone, which is the same at every commit
 */
public record BatchAttempt(String batch, String key, @Nullable Design design, String origin) {}
