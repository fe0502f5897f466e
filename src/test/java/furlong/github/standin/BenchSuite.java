package furlong.github.standin;

import furlong.testing.Cli;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Parts of a benchmark repository, for a user of the stand-in. */
public final class BenchSuite {
  private static final String RUNNER =
      """
      [[table.runner]]
      label = "%s"
      provider = "vendor"
      arch = "x86_64"
      vcpus = %s
      usd_per_minute = 0.006
      rounding = "minute"
      source = "https://example.com"
      """;

  private BenchSuite() {}

  /** A pricing.toml whose default runners have these labels and vCPUs. */
  public static String prices(List<Map.Entry<String, Integer>> runners) {
    return runners.stream()
        .map(runner -> RUNNER.formatted(runner.getKey(), runner.getValue()))
        .collect(Collectors.joining("", "[[table]]\nas_of = '2026-10-26'\n", ""));
  }

  /** Writes the workflows of the user's suite, and pushes everything. */
  public static void push(Cli user, GitHubStandIn github) {
    user.run("workflows", "--write").succeeds();
    user.git("init", "--quiet", "--template=");
    user.git("add", "--all");
    user.git("commit", "--quiet", "--message=Suite");
    github.push(user);
  }
}
