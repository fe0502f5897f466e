package furlong.machines.cloud;

import furlong.machines.shell.Watch;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Kills Furlong at one step of a lease's life, recovers, and counts what is wrong afterwards. */
public final class KillDrill {
  /** The step between a machine's creation and its deletion. */
  public static final String COMMAND = "command";

  private KillDrill() {}

  /**
   * @param warned whether the next command warned of the open lease
   * @param madeTwice the machines beyond one for each attempt that was started
   */
  public record Aftermath(boolean warned, List<String> left, int madeTwice, Cli.Result recovery) {}

  /**
   * @param served whether the provider carries out the request during which Furlong dies
   * @param recovery {@code resume} or {@code clean}
   */
  public static Aftermath run(
      Path home, String provider, String step, boolean served, String recovery) throws Exception {
    Cli user = new Cli(home);
    user.git("init");
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      Path pid = home.resolve("pid");
      String script =
          step.equals(COMMAND)
              ? "[ -f " + pid + " ] || { echo $$ >" + pid + "; sleep 600; }"
              : "true";
      CompletableFuture<Process> furlong = new CompletableFuture<>();
      CompletableFuture<Boolean> killed = new CompletableFuture<>();
      cloud.once(
          step,
          serve -> {
            if (served) {
              serve.call();
            }
            furlong.get().destroyForcibly().waitFor();
            killed.complete(true);
            return null;
          });
      furlong.complete(
          Watch.start(user, "bench", "run", "--provider", provider, "--", "sh", "-c", script));
      if (step.equals(COMMAND)) {
        Watch.pidIn(pid);
        furlong.get().destroyForcibly().waitFor();
      } else {
        killed.get(2, TimeUnit.MINUTES);
      }
      boolean warned = user.run("bench", "report").err().contains("is still open");
      int before = cloud.made().size();
      Cli.Result result = user.run(recovery);
      int reruns = recovery.equals("resume") ? 1 : 0;
      int twice = Math.max(0, before - 1) + Math.max(0, cloud.made().size() - before - reruns);
      List<String> left = new ArrayList<>(cloud.inventory());
      user.run("bench", "report")
          .err()
          .lines()
          .filter(line -> line.contains("is still open"))
          .forEach(left::add);
      return new Aftermath(warned, left, twice, result);
    }
  }
}
