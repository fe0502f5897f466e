package furlong.grade;

import furlong.output.Block;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows what went wrong in cases, with the ends of their logs. */
final class CaseLogs {
  private CaseLogs() {}

  /**
   * What went wrong in one case.
   *
   * @param message the text that follows the case's id
   */
  record Fault(String id, String message, @Nullable LogExcerpt evidence) {}

  /**
   * Shows the faults that have the same key once, as when all of a fixture's cases lack a
   * toolchain.
   */
  static List<Block> blocks(List<Fault> faults, Function<Fault, Object> key) {
    List<Block> blocks = new ArrayList<>();
    for (List<Fault> alike :
        faults.stream()
            .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      Fault first = alike.get(0);
      blocks.add(
          new Block.Paragraph(
              Units.firstFew(alike.stream().map(Fault::id).toList(), 1) + first.message()));
      if (first.evidence() != null) {
        blocks.add(new Block.Log(first.evidence().text()));
      }
    }
    return blocks;
  }
}
