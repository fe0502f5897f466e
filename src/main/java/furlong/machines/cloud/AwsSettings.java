package furlong.machines.cloud;

import furlong.support.input.Names;
import furlong.support.process.Environment;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.Ec2ClientBuilder;

/**
 * Looks in the AWS SDK's usual sources of credentials, region and endpoint, in the SDK's usual
 * order. The SDK's own chains cannot be used, because they read the process's variables and not the
 * {@link Environment} that Furlong was given.
 */
final class AwsSettings {
  private static final String DEFAULT_REGION = "us-east-1";

  private final Environment environment;
  private final AwsSources sources;

  AwsSettings(Environment environment) {
    this.environment = environment;
    this.sources = new AwsSources(environment);
  }

  /** The arm's region, or else the user's, or else the one that the bundled prices are for. */
  String region(@Nullable String ofArm) throws IOException {
    ProfileFile profiles = profiles();
    String region =
        Optional.ofNullable(ofArm)
            .or(() -> environment.variable("AWS_REGION"))
            .or(() -> environment.variable("AWS_DEFAULT_REGION"))
            .or(
                () ->
                    profiles
                        .profile(sources.profileName())
                        .flatMap(profile -> profile.property("region")))
            .orElse(DEFAULT_REGION);
    List<String> known =
        Region.regions().stream()
            .filter(one -> !one.isGlobalRegion())
            .map(Region::id)
            .sorted()
            .toList();
    if (!known.contains(region)) {
      throw new IOException(Names.unknown("AWS region", region, known));
    }
    return region;
  }

  Ec2Client client(String region) throws IOException {
    ProfileFile profiles = profiles();
    AwsCredentialsProvider credentials = credentials(profiles);
    try {
      credentials.resolveCredentials();
    } catch (SdkException e) {
      // The SDK's message is not shown, because it can quote what a credential_process printed.
      throw new IOException(AwsSources.NO_CREDENTIALS, e);
    }
    Ec2ClientBuilder builder =
        Ec2Client.builder()
            .region(Region.of(region))
            .credentialsProvider(credentials)
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .overrideConfiguration(
                settings ->
                    settings
                        .defaultProfileFile(profiles)
                        .defaultProfileName(sources.profileName()));
    Optional<String> endpoint =
        environment
            .variable("AWS_ENDPOINT_URL_EC2")
            .or(() -> environment.variable("AWS_ENDPOINT_URL"));
    if (endpoint.isPresent()) {
      if (!endpoint.get().matches("https?://[\\w.:/-]+")) {
        throw new IOException(
            "AWS_ENDPOINT_URL is not an http or https address; correct or unset it");
      }
      builder.endpointOverride(URI.create(endpoint.get()));
    }
    return builder.build();
  }

  private AwsCredentialsProvider credentials(ProfileFile profiles) {
    if (sources.isSet(AwsSources.KEY_ID) && sources.isSet(AwsSources.SECRET)) {
      return StaticCredentialsProvider.create(
          sources.isSet("AWS_SESSION_TOKEN")
              ? AwsSessionCredentials.create(
                  sources.value(AwsSources.KEY_ID),
                  sources.value(AwsSources.SECRET),
                  sources.value("AWS_SESSION_TOKEN"))
              : AwsBasicCredentials.create(
                  sources.value(AwsSources.KEY_ID), sources.value(AwsSources.SECRET)));
    }
    AwsCredentialsProviderChain.Builder chain = AwsCredentialsProviderChain.builder();
    if (sources.isSet(AwsSources.WEB_IDENTITY)) {
      chain.addCredentialsProvider(WebIdentityTokenFileCredentialsProvider.create());
    }
    chain.addCredentialsProvider(
        ProfileCredentialsProvider.builder()
            .profileFile(profiles)
            .profileName(sources.profileName())
            .build());
    if (sources.inContainer()) {
      chain.addCredentialsProvider(ContainerCredentialsProvider.builder().build());
    }
    if (!sources.value("AWS_EC2_METADATA_DISABLED").equalsIgnoreCase("true")) {
      chain.addCredentialsProvider(
          InstanceProfileCredentialsProvider.builder().profileFile(profiles).build());
    }
    return chain.build();
  }

  private ProfileFile profiles() throws IOException {
    ProfileFile.Aggregator both = ProfileFile.aggregator();
    add(both, sources.credentialsFile(), ProfileFile.Type.CREDENTIALS);
    add(both, sources.configFile(), ProfileFile.Type.CONFIGURATION);
    return both.build();
  }

  private static void add(ProfileFile.Aggregator both, Path file, ProfileFile.Type type)
      throws IOException {
    try {
      if (Files.isRegularFile(file)) {
        both.addFile(ProfileFile.builder().content(file).type(type).build());
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IOException(
          file + " is not a valid AWS profile file; check it with `aws configure list`", e);
    }
  }
}
