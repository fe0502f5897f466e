package furlong.analysis.comparison;

import java.util.List;

/**
 * One repository's cells taken together. Repositories are never pooled.
 *
 * @param cells those that count: a workflow's jobs do not, as the workflow holds them already
 * @param times each arm's geometric mean ratio
 */
public record Overview(
    String repo,
    List<CellName> cells,
    List<Comparison> times,
    List<Comparison> costs,
    List<Standing> arms) {}
