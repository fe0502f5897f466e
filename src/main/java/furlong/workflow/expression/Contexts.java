package furlong.workflow.expression;

import java.util.List;

/** Where an expression's {@code github}, {@code matrix} and the rest come from. */
@FunctionalInterface
public interface Contexts {
  /** Those of which nothing is known. */
  Contexts UNKNOWN = (context, keys) -> PartialValue.UNKNOWN;

  /** Stands for a context whose keys are the status functions, such as {@code always}. */
  String STATUS = "status()";

  /** What lies under these keys of a context; all are in lower case. */
  PartialValue lookUp(String context, List<String> keys);
}
