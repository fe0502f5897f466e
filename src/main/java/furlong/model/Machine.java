package furlong.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings that belong to one kind of arm. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Machine.Local.class, name = "local"),
  @JsonSubTypes.Type(value = Machine.Ssh.class, name = "ssh"),
  @JsonSubTypes.Type(value = Machine.Cloud.class, name = "cloud"),
  @JsonSubTypes.Type(value = Machine.GitHub.class, name = "github")
})
public sealed interface Machine {
  /** The {@code kind} in arms.toml. */
  String key();

  /** This machine, or some of its CPUs. */
  record Local(@Nullable Integer cpus) implements Machine {
    @Override
    public String key() {
      return "local";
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
      implements Machine {}

  /** A GitHub Actions runner: {@code runs-on} is its labels, within a group if it has one. */
  record GitHub(List<String> labels, @Nullable String group, @Nullable Integer maxInFlight)
      implements Machine {
    @Override
    public String key() {
      return "github";
    }
  }
}
