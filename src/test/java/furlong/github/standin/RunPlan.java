package furlong.github.standin;

import java.util.List;

/** How a run of the workflow at {@code path} will go. With no jobs it is a startup failure. */
public record RunPlan(String name, String path, List<JobPlan> jobs) {}
