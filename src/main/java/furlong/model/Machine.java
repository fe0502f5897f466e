package furlong.model;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where an arm runs. */
public sealed interface Machine {
  /** The {@code kind} in arms.toml. */
  String key();

  /** Whether this is another machine than the one that Furlong runs on. */
  default boolean isRemote() {
    return true;
  }

  /** How many of the machine's CPUs the work may use; absent for all. */
  default @Nullable Integer cpus() {
    return null;
  }

  /** What to lease; empty for a machine that is there without Furlong. */
  default Optional<Cloud> lease() {
    return Optional.empty();
  }

  /**
   * How a workflow asks for this machine; empty for a machine that runs commands and not workflows.
   */
  default Optional<GitHub> runsOn() {
    return Optional.empty();
  }

  /**
   * A key that is equal for arms that share a machine or a runner. The key does not reveal a host's
   * name.
   */
  default String hostKey() {
    return match(
        local -> Arm.LOCAL,
        ssh -> digest(ssh.host() + ssh.sshArgs()),
        cloud -> digest(cloud.key() + " " + cloud.type() + " " + cloud.region()),
        runner -> digest(runner.group() + new TreeSet<>(runner.labels())));
  }

  private static String digest(String text) {
    return Fingerprints.of(text.toLowerCase(Locale.ROOT)).substring("sha256:".length(), 19);
  }

  /**
   * An exhaustive switch, which Java 17 lacks: a new kind fails to compile wherever it is missed.
   */
  <T> T match(
      Function<Local, T> local,
      Function<Ssh, T> ssh,
      Function<Cloud, T> cloud,
      Function<GitHub, T> runner);

  /** This machine, or some of its CPUs. */
  record Local(@Nullable Integer cpus) implements Machine {
    @Override
    public String key() {
      return "local";
    }

    @Override
    public boolean isRemote() {
      return false;
    }

    @Override
    public <T> T match(
        Function<Local, T> local,
        Function<Ssh, T> ssh,
        Function<Cloud, T> cloud,
        Function<GitHub, T> runner) {
      return local.apply(this);
    }
  }

  /**
   * A host that the user's ssh can reach.
   *
   * @param directory where on it to work; absent for the remote user's cache directory
   */
  record Ssh(String host, List<String> sshArgs, @Nullable Integer cpus, @Nullable String directory)
      implements Machine {
    @Override
    public String key() {
      return "ssh";
    }

    @Override
    public <T> T match(
        Function<Local, T> local,
        Function<Ssh, T> ssh,
        Function<Cloud, T> cloud,
        Function<GitHub, T> runner) {
      return ssh.apply(this);
    }
  }

  /**
   * A machine leased from {@code aws} or {@code hetzner}. What is absent takes the provider's
   * default.
   *
   * @param setup a script that installs toolchains, timed as bootstrap
   * @param sshFrom the IPv4 ranges that its firewall lets reach port 22
   */
  record Cloud(
      String key,
      String type,
      @Nullable String region,
      @Nullable String image,
      @Nullable Integer diskGb,
      @Nullable String network,
      Duration ttl,
      @Nullable String setup,
      List<String> sshArgs,
      List<String> sshFrom)
      implements Machine {
    @Override
    public Optional<Cloud> lease() {
      return Optional.of(this);
    }

    @Override
    public <T> T match(
        Function<Local, T> local,
        Function<Ssh, T> ssh,
        Function<Cloud, T> cloud,
        Function<GitHub, T> runner) {
      return cloud.apply(this);
    }
  }

  /** A GitHub Actions runner: {@code runs-on} is its labels, within a group if it has one. */
  record GitHub(List<String> labels, @Nullable String group, @Nullable Integer maxInFlight)
      implements Machine {
    @Override
    public String key() {
      return "github";
    }

    @Override
    public Optional<GitHub> runsOn() {
      return Optional.of(this);
    }

    @Override
    public <T> T match(
        Function<Local, T> local,
        Function<Ssh, T> ssh,
        Function<Cloud, T> cloud,
        Function<GitHub, T> runner) {
      return runner.apply(this);
    }
  }
}
