package furlong.model;

import org.jspecify.annotations.Nullable;

/**
 * What an attempt really ran on.
 *
 * @param type a cloud machine type
 * @param reused whether the machine also served other attempts, so that a finding is about it alone
 */
public record Hardware(
    @Nullable String cpuModel,
    @Nullable Integer cores,
    @Nullable Long memoryBytes,
    @Nullable String type,
    boolean reused) {}
