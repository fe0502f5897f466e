package furlong.batch.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import furlong.model.Machine;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an arm runs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StoredMachine.Local.class, name = "local"),
  @JsonSubTypes.Type(value = StoredMachine.Ssh.class, name = "ssh"),
  @JsonSubTypes.Type(value = StoredMachine.Cloud.class, name = "cloud"),
  @JsonSubTypes.Type(value = StoredMachine.GitHub.class, name = "github")
})
sealed interface StoredMachine {
  Machine toMachine();

  static StoredMachine of(Machine machine) {
    return machine.match(
        local -> new Local(local.cpus()),
        ssh -> new Ssh(ssh.host(), ssh.sshArgs(), ssh.cpus(), ssh.directory()),
        cloud ->
            new Cloud(
                cloud.key(),
                cloud.type(),
                cloud.region(),
                cloud.image(),
                cloud.diskGb(),
                cloud.network(),
                cloud.ttl(),
                cloud.setup(),
                cloud.sshArgs(),
                cloud.sshFrom()),
        runner -> new GitHub(runner.labels(), runner.group(), runner.maxInFlight()));
  }

  record Local(@Nullable Integer cpus) implements StoredMachine {
    @Override
    public Machine toMachine() {
      return new Machine.Local(cpus);
    }
  }

  record Ssh(String host, List<String> sshArgs, @Nullable Integer cpus, @Nullable String directory)
      implements StoredMachine {
    @Override
    public Machine toMachine() {
      return new Machine.Ssh(host, sshArgs, cpus, directory);
    }
  }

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
      implements StoredMachine {
    @Override
    public Machine toMachine() {
      return new Machine.Cloud(
          key, type, region, image, diskGb, network, ttl, setup, sshArgs, sshFrom);
    }
  }

  record GitHub(List<String> labels, @Nullable String group, @Nullable Integer maxInFlight)
      implements StoredMachine {
    @Override
    public Machine toMachine() {
      return new Machine.GitHub(labels, group, maxInFlight);
    }
  }
}
