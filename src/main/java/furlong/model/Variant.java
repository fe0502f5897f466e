package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How an arm's work differs from the other arms'. Whatever the variant leaves out comes from the
 * workload.
 *
 * @param env variables that its commands are given
 * @param command a line of bash
 * @param commit a commit's id or {@link #WORKING_TREE}: the command runs in a copy of that
 * @param cpus how many of the machine's CPUs the command may use
 */
@RecordBuilder
public record Variant(
    Map<String, String> env,
    @Nullable String command,
    @Nullable String commit,
    @Nullable Integer cpus)
    implements VariantBuilder.With {
  /** The variant that changes nothing. */
  public static final Variant NONE = withVariables(Map.of());

  /** In place of a commit: the checkout's files as they are, committed or not. */
  public static final String WORKING_TREE = ".";

  public Variant {
    env = Collections.unmodifiableMap(new TreeMap<>(env));
  }

  public static Variant withVariables(Map<String, String> env) {
    return new Variant(env, null, null, null);
  }
}
