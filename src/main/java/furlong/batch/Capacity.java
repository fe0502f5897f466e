package furlong.batch;

/** Something that attempts share, such as a machine, and how many may use it at once. */
public record Capacity(String name, int limit) {}
