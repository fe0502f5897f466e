package furlong.github.standin;

import java.util.Map;

/** What starts a run; {@code inputs} are a dispatch's. */
public record Trigger(
    String event, String branch, String sha, String title, Map<String, String> inputs) {}
