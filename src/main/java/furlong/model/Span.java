package furlong.model;

import java.time.Duration;

/** A named stretch of an attempt: a job's step, a runner phase or a sync phase. */
public record Span(String name, Duration time) {}
