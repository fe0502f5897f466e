package furlong.machines.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.github.GitData.Listed;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.model.Arm;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.Tree;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that the pushed commit holds the fixtures and workflows that the batch means to measure.
 */
final class Preflight {
  private static final int MOST_NAMED = 3;

  private Preflight() {}

  /** {@code where} names the commit for the user. */
  static void check(
      SortedMap<String, Listed> pushed,
      String where,
      Suite suite,
      List<Fixture> fixtures,
      List<Arm> arms)
      throws IOException, InterruptedException {
    Problems problems = new Problems();
    for (Fixture fixture : fixtures) {
      String directory = SuiteWorkflow.directory(fixture);
      SortedMap<String, Listed> there = pushed.subMap(directory, directory + Character.MAX_VALUE);
      Map<String, Listed> here = new HashMap<>();
      suite
          .tree(fixture)
          .files()
          .forEach((path, file) -> here.put(directory + path, Listed.of(file)));
      if (there.isEmpty() && !here.isEmpty()) {
        problems.add(
            where
                + " has no "
                + directory
                + "; push it, or make a benchmark repository with: furlong init DIR");
      } else if (!here.equals(there)) {
        problems.add(
            directory
                + " differs from "
                + where
                + " ("
                + differences(here, there)
                + "); remove any build output, then commit with `git add --force` and push");
      }
    }
    for (Arm arm : arms) {
      byte[] text = SuiteWorkflow.render(suite, arm).getBytes(UTF_8);
      Listed there = pushed.get(SuiteWorkflow.path(arm));
      if (there == null || !there.sha().equals(new Tree.Entry(Tree.Mode.FILE, text).blobId())) {
        problems.add(
            SuiteWorkflow.path(arm)
                + (there == null ? " is missing from " : " is not this suite's in ")
                + where
                + "; "
                + remedy(suite, arm));
      }
    }
    problems.throwIfAny();
  }

  private static String remedy(Suite suite, Arm arm) {
    if (suite.location().bundled()) {
      return "run this in your benchmark repository, which `furlong init DIR` makes";
    }
    boolean listed =
        suite.arms().withWorkflows().stream().anyMatch(one -> one.name().equals(arm.name()));
    return (listed ? "" : "add the arm to the suite's arms.toml with kind = \"github\", ")
        + "run `furlong workflows --write`, then commit and push";
  }

  private static String differences(Map<String, Listed> here, Map<String, Listed> there) {
    List<String> all =
        Stream.concat(here.keySet().stream(), there.keySet().stream())
            .distinct()
            .sorted()
            .filter(path -> !Objects.equals(here.get(path), there.get(path)))
            .map(
                path ->
                    path
                        + (!there.containsKey(path)
                            ? " is not pushed"
                            : here.containsKey(path) ? " is changed" : " is not here"))
            .toList();
    return all.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
        + (all.size() > MOST_NAMED ? ", and " + (all.size() - MOST_NAMED) + " more" : "");
  }
}
