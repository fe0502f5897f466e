package furlong.machines.cloud;

import static furlong.machines.cloud.AwsErrors.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Machine;
import furlong.support.process.Environment;
import furlong.support.time.Backoff;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.BlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.DescribeImagesRequest;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.HttpTokensState;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.IpRange;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.ShutdownBehavior;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;
import software.amazon.awssdk.services.ec2.model.VolumeType;

/** One region of Amazon EC2. The login key travels in the boot script, so none is stored there. */
final class Aws implements Provider {
  private static final String CANONICAL = "099720109477";
  private static final String UBUNTU = "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-%s-server-*";
  private static final int DEFAULT_DISK_GB = 30;

  private final Ec2Client ec2;
  private final String region;
  private final Pacer pacer;

  private Aws(Ec2Client ec2, String region, Pacer pacer) {
    this.ec2 = ec2;
    this.region = region;
    this.pacer = pacer;
  }

  static Provider connect(Environment environment, @Nullable String region) throws IOException {
    AwsSettings settings = new AwsSettings(environment);
    String chosen = settings.region(region);
    return new Aws(settings.client(chosen), chosen, environment.pacer());
  }

  @Override
  public String region() {
    return region;
  }

  /**
   * The account's id. It is read from a VPC's default group, which names its owner, so that no
   * further permission is needed.
   */
  @Override
  public String account() throws IOException, InterruptedException {
    return groups(filter("group-name", "default")).stream()
        .map(SecurityGroup::ownerId)
        .distinct()
        .sorted()
        .collect(Collectors.joining(","));
  }

  @Override
  public Launcher launcher(Machine.Cloud kind) throws IOException, InterruptedException {
    Image image = image(kind.image(), type(kind.type()));
    String vpc =
        kind.network() == null
            ? null
            : call(() -> ec2.describeSubnets(ask -> ask.subnetIds(kind.network())))
                .subnets()
                .get(0)
                .vpcId();
    BlockDeviceMapping disk =
        BlockDeviceMapping.builder()
            .deviceName(image.rootDeviceName())
            .ebs(
                ebs ->
                    ebs.volumeType(VolumeType.GP3)
                        .volumeSize(requireNonNullElse(kind.diskGb(), DEFAULT_DISK_GB))
                        .deleteOnTermination(true))
            .build();
    return order -> {
      RunInstancesRequest request =
          RunInstancesRequest.builder()
              .clientToken(order.name())
              .instanceType(kind.type())
              .imageId(image.imageId())
              .minCount(1)
              .maxCount(1)
              .subnetId(kind.network())
              .securityGroupIds(firewall(order, vpc, kind.sshFrom()))
              .blockDeviceMappings(disk)
              .instanceInitiatedShutdownBehavior(ShutdownBehavior.TERMINATE)
              .metadataOptions(options -> options.httpTokens(HttpTokensState.REQUIRED))
              .userData(Base64.getEncoder().encodeToString(order.bootScript().getBytes(UTF_8)))
              .tagSpecifications(
                  tags(ResourceType.INSTANCE, order), tags(ResourceType.VOLUME, order))
              .build();
      return () -> {
        String id = onceKnown(() -> ec2.runInstances(request)).instances().get(0).instanceId();
        return () -> address(id);
      };
    };
  }

  @Override
  public List<Resource> find(String tag, @Nullable String value)
      throws IOException, InterruptedException {
    Filter tagged = value == null ? filter("tag-key", tag) : filter("tag:" + tag, value);
    Filter billed = filter("instance-state-name", "pending", "running", "stopping", "stopped");
    List<Resource> found = new ArrayList<>();
    for (Instance machine : instances(tagged, billed)) {
      Resource.Rental rental =
          new Resource.Rental(machine.instanceTypeAsString(), region, machine.launchTime());
      found.add(
          new Resource(Resource.Kind.MACHINE, machine.instanceId(), byKey(machine.tags()), rental));
    }
    for (SecurityGroup group : groups(tagged)) {
      found.add(new Resource(Resource.Kind.FIREWALL, group.groupId(), byKey(group.tags()), null));
    }
    return found.stream()
        .filter(resource -> value == null || resource.tag(tag).equals(value))
        .toList();
  }

  @Override
  public boolean remove(Resource resource) throws IOException, InterruptedException {
    try {
      call(
          () ->
              resource.isMachine()
                  ? ec2.terminateInstances(ask -> ask.instanceIds(resource.id()))
                  : ec2.deleteSecurityGroup(ask -> ask.groupId(resource.id())));
      return true;
    } catch (Refusal refused) {
      if (refused.code().equals("DependencyViolation") || refused.code().endsWith(".NotFound")) {
        return false;
      }
      throw refused;
    }
  }

  private InstanceTypeInfo type(String name) throws IOException, InterruptedException {
    return call(() -> ec2.describeInstanceTypes(ask -> ask.instanceTypesWithStrings(name)))
        .instanceTypes()
        .stream()
        .findFirst()
        .orElseThrow(
            () -> new IOException(region + " has no type " + name + "; correct type in arms.toml"));
  }

  private Image image(@Nullable String id, InstanceTypeInfo type)
      throws IOException, InterruptedException {
    boolean arm = type.processorInfo().supportedArchitecturesAsStrings().contains("arm64");
    DescribeImagesRequest.Builder ask = DescribeImagesRequest.builder();
    if (id == null) {
      ask.owners(CANONICAL).filters(filter("name", UBUNTU.formatted(arm ? "arm64" : "amd64")));
    } else {
      ask.imageIds(id);
    }
    return call(() -> ec2.describeImages(ask.build())).images().stream()
        .max(Comparator.comparing(Image::creationDate))
        .orElseThrow(
            () ->
                new IOException(
                    region
                        + " has no image "
                        + requireNonNullElse(id, "of Ubuntu 24.04")
                        + "; set image to an AMI's id in arms.toml"));
  }

  /**
   * Makes the lease's security group, and opens port 22 in it. If EC2 reports a duplicate, an
   * earlier try worked although its answer was lost.
   */
  private String firewall(Order order, @Nullable String vpc, List<String> sshFrom)
      throws IOException, InterruptedException {
    String id = group(order, vpc);
    IpPermission ssh =
        IpPermission.builder()
            .ipProtocol("tcp")
            .fromPort(22)
            .toPort(22)
            .ipRanges(
                sshFrom.stream().map(range -> IpRange.builder().cidrIp(range).build()).toList())
            .build();
    try {
      onceKnown(() -> ec2.authorizeSecurityGroupIngress(ask -> ask.groupId(id).ipPermissions(ssh)));
    } catch (Refusal refused) {
      if (!refused.code().endsWith(".Duplicate")) {
        throw refused;
      }
    }
    return id;
  }

  private String group(Order order, @Nullable String vpc) throws IOException, InterruptedException {
    try {
      return call(() ->
              ec2.createSecurityGroup(
                  ask ->
                      ask.groupName(order.name())
                          .description("SSH to a machine leased by Furlong")
                          .vpcId(vpc)
                          .tagSpecifications(tags(ResourceType.SECURITY_GROUP, order))))
          .groupId();
    } catch (Refusal refused) {
      if (!refused.code().endsWith(".Duplicate")) {
        throw refused;
      }
      return Backoff.minutes(pacer, 1)
          .until(() -> groups(filter("tag:" + Resource.LEASE, order.name())).stream().findFirst())
          .orElseThrow(() -> refused)
          .groupId();
    }
  }

  /**
   * Repeats a request until EC2 knows the group that it has just made. EC2 is eventually
   * consistent, so that can take a while.
   */
  private <T> T onceKnown(Supplier<T> request) throws IOException, InterruptedException {
    Optional<T> answer =
        Backoff.minutes(pacer, 1)
            .until(
                () -> {
                  try {
                    return Optional.of(call(request));
                  } catch (Refusal refused) {
                    if (refused.code().equals("InvalidGroup.NotFound")) {
                      return Optional.empty();
                    }
                    throw refused;
                  }
                });
    return answer.orElseThrow(
        () -> new IOException("AWS lost the new security group; try again later"));
  }

  private String address(String id) throws IOException, InterruptedException {
    Instance machine =
        Backoff.minutes(pacer, 5)
            .until(
                () ->
                    instances(filter("instance-id", id)).stream()
                        .filter(found -> found.state().name() != InstanceStateName.PENDING)
                        .findFirst())
            .orElseThrow(
                () ->
                    new IOException(
                        id + " did not start in 5 minutes; try later, or another region"));
    if (machine.state().name() != InstanceStateName.RUNNING) {
      String why =
          machine.stateReason() == null ? "no reason given" : machine.stateReason().message();
      throw new IOException(
          "AWS stopped " + id + " as it started (" + why + "); check your quotas and the image");
    }
    return requireNonNullElse(machine.publicIpAddress(), machine.privateIpAddress());
  }

  private List<Instance> instances(Filter... filters) throws IOException, InterruptedException {
    return call(
        () ->
            ec2.describeInstancesPaginator(ask -> ask.filters(filters)).reservations().stream()
                .flatMap(reservation -> reservation.instances().stream())
                .toList());
  }

  private List<SecurityGroup> groups(Filter filter) throws IOException, InterruptedException {
    return call(
        () ->
            ec2
                .describeSecurityGroupsPaginator(ask -> ask.filters(filter))
                .securityGroups()
                .stream()
                .toList());
  }

  private static Filter filter(String name, String... values) {
    return Filter.builder().name(name).values(values).build();
  }

  private static TagSpecification tags(ResourceType type, Order order) {
    List<Tag> tags =
        new ArrayList<>(List.of(Tag.builder().key("Name").value(order.name()).build()));
    order.tags().forEach((key, value) -> tags.add(Tag.builder().key(key).value(value).build()));
    return TagSpecification.builder().resourceType(type).tags(tags).build();
  }

  private static Map<String, String> byKey(List<Tag> tags) {
    return tags.stream().collect(Collectors.toMap(Tag::key, Tag::value));
  }
}
