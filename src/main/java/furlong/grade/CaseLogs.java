package furlong.grade;

import furlong.output.Block;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows what went wrong in an adversarial case. */
final class CaseLogs {
  private CaseLogs() {}

  static List<Block> blocks(String text, @Nullable LogExcerpt evidence) {
    return evidence == null
        ? List.of(new Block.Paragraph(text))
        : List.of(new Block.Paragraph(text), new Block.Log(evidence.text()));
  }

  /**
   * Groups the cases that share a message, as all of a fixture's do when a toolchain is missing.
   */
  static <T> Collection<List<T>> grouped(List<T> cases, Function<T, Object> fault) {
    return cases.stream()
        .collect(Collectors.groupingBy(fault, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** Such as {@code adv-go/go_mod and 3 more}. */
  static String subject(String first, int count) {
    return count == 1 ? first : first + " and " + (count - 1) + " more";
  }
}
