package furlong.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Legs are removed from a matrix without changing the others. */
class MatrixTest {
  @Test
  void aSmallerMatrixHasExactlyTheLegsThatWereKept() {
    Random random = new Random(7);
    int shapesKept = 0;
    for (int i = 0; i < 500; i++) {
      ObjectNode matrix = Json.MAPPER.createObjectNode();
      matrix.putArray("os").add("a").add("b");
      matrix.putArray("v").add("a").add("b").add("c");
      for (String list : List.of("exclude", "include", "include", "include")) {
        ObjectNode entry =
            matrix
                .withArrayProperty(list)
                .addObject()
                .put(random.nextBoolean() ? "os" : "v", letter(random));
        entry.put(list.equals("include") && random.nextBoolean() ? "extra" : "v", letter(random));
      }
      List<JsonNode> legs = Matrix.legs(matrix, "");
      Set<JsonNode> unwanted =
          legs.stream().filter(leg -> random.nextInt(3) == 0).collect(Collectors.toSet());
      List<JsonNode> kept = legs.stream().filter(leg -> !unwanted.contains(leg)).toList();
      if (!kept.isEmpty()) {
        JsonNode smaller = Matrix.keeping(matrix, kept, "");

        assertThat(Matrix.legs(smaller, "")).as("%s from %s", smaller, matrix).isEqualTo(kept);
        shapesKept += smaller.has("os") ? 1 : 0;
      }
    }
    assertThat(shapesKept)
        .as("matrices that keep their axes, and so their legs' names")
        .isGreaterThan(400);
  }

  private static String letter(Random random) {
    return List.of("a", "b", "c", "d").get(random.nextInt(4));
  }
}
