package furlong.machines.github;

import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverContract;
import furlong.batch.TestingBatch;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.model.Arm;
import furlong.testing.Cli;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

class GitHubContractTest implements DriverContract {
  @RegisterExtension final Bench bench = new Bench();

  @Override
  public Cli user() {
    return bench.user;
  }

  @Override
  public Arm arm() {
    user().write("arms.toml", "[[arm]]\nname = 'runner'\nkind = 'github'\n");
    bench.push();
    bench.github.runs().onDispatch =
        (label, trigger) -> {
          String fixture = trigger.inputs().get("fixture");
          return JobPlan.bench(
              label,
              3,
              fixture.equals("hangs") ? 600 : 5,
              fixture.equals("fails") ? "failure" : "success");
        };
    return TestingBatch.suiteOf(user()).arms().named("runner");
  }

  @Override
  public Driver driver(BatchContext context) {
    return GitHubDriver.dispatching(context);
  }

  @Override
  public String repo() {
    return GitHubStandIn.REPO;
  }

  @Override
  public List<String> leftovers() {
    bench.clock.advance(bench.github.runs().cancelDelay);
    return Stream.concat(
            bench.github.git().branches().stream()
                .filter(name -> !name.equals(GitHubStandIn.DEFAULT_BRANCH)),
            bench.runs().stream()
                .filter(run -> run.end().isAfter(bench.clock.now()))
                .map(run -> "run " + run.id()))
        .toList();
  }
}
