package furlong.machines.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.cloud.CloudStandIn.Answer;
import furlong.machines.cloud.CloudStandIn.Call;
import furlong.machines.shell.Sshd;
import furlong.testing.Cli;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * EC2, as moto serves it. This adds what EC2 documents and moto lacks: a client token makes one
 * instance, and a security group stays in use for a while after its instance is terminated. It
 * replaces moto's made-up public addresses with those of machines on loopback.
 */
final class MotoApi implements CloudStandIn.Api {
  static final String SECRET = "aws-secret-marked-51c8e2";
  static final String SESSION = "aws-session-marked-9d04b7";

  static final String OTHER_ACCOUNT = "key-id-of-another-account";
  private static final String SIGNED =
      "AWS4-HMAC-SHA256 Credential=test/20270101/us-east-1/ec2/aws4_request, SignedHeaders=host, Signature=0";
  private static final String IMAGE =
      """
      {"ami_id": "ami-0000000000000000%s", "name": "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-%s-server-20261101",
       "description": "Ubuntu", "owner_id": "099720109477", "public": true, "virtualization_type": "hvm",
       "architecture": "%s", "state": "available", "platform": null, "image_type": "machine", "hypervisor": "xen",
       "root_device_name": "/dev/sda1", "root_device_type": "ebs", "sriov": "simple"}""";
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static String moto;

  private final Map<String, Answer> byToken = new HashMap<>();
  private final Map<String, String> addresses = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private boolean shuttingDown;

  MotoApi() throws Exception {
    post("/moto-api/reset", SIGNED, "");
  }

  static Map<String, String> parameters(String query) {
    Map<String, String> parameters = new HashMap<>();
    for (String pair : query.split("&")) {
      String[] parts = pair.split("=", 2);
      parameters.put(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
    return parameters;
  }

  @Override
  public String step(String method, URI uri, String body) {
    return parameters(body).get("Action");
  }

  @Override
  public synchronized Answer serve(Call call, CloudStandIn cloud) throws Exception {
    Map<String, String> asked = parameters(call.body());
    if (call.step().equals("RunInstances") && byToken.containsKey(asked.get("ClientToken"))) {
      return byToken.get(asked.get("ClientToken"));
    }
    if (call.step().equals("DeleteSecurityGroup") && shuttingDown) {
      shuttingDown = false;
      return refusal(400, "DependencyViolation");
    }
    Answer answer = post("/", call.authorization(), call.body());
    if (call.step().equals("RunInstances") && answer.status() == 200) {
      String id = all("instanceId", answer.body()).get(0);
      String name = asked.get("TagSpecification.1.Tag.1.Value");
      String bootScript = new String(Base64.getDecoder().decode(asked.get("UserData")), UTF_8);
      names.put(id, name);
      addresses.put(all("ipAddress", answer.body()).get(0), cloud.boot(name, bootScript));
      byToken.put(asked.get("ClientToken"), answer);
    } else if (call.step().equals("TerminateInstances")) {
      cloud.halt(names.get(asked.get("InstanceId.1")));
      shuttingDown = true;
    }
    String onLoopback =
        Pattern.compile("(?<=<(ipAddress|privateIpAddress)>)[\\d.]+")
            .matcher(answer.body())
            .replaceAll(found -> addresses.getOrDefault(found.group(), "127.0.0.254"));
    return new Answer(answer.status(), onLoopback);
  }

  @Override
  public Answer refusal(int status, String code) {
    return new Answer(
        status,
        "<Response><Errors><Error><Code>"
            + code
            + "</Code><Message>refused</Message></Error></Errors></Response>");
  }

  @Override
  public List<String> inventory() throws Exception {
    String live =
        "&Filter.1.Name=instance-state-name&Filter.1.Value.1=pending&Filter.1.Value.2=running";
    return Stream.of(
            all("instanceId", describe("Instances" + live)),
            all("groupName", describe("SecurityGroups")),
            all("keyName", describe("KeyPairs")))
        .flatMap(List::stream)
        .filter(name -> !name.equals("default"))
        .distinct()
        .toList();
  }

  @Override
  public void introduce(Cli user, String endpoint) {
    user.env("AWS_ACCESS_KEY_ID", "fake-key-id")
        .env("AWS_SECRET_ACCESS_KEY", SECRET)
        .env("AWS_SESSION_TOKEN", SESSION)
        .env("AWS_ENDPOINT_URL", endpoint)
        .env("AWS_EC2_METADATA_DISABLED", "true");
  }

  @Override
  public List<String> life() {
    return List.of(
        "CreateSecurityGroup",
        "AuthorizeSecurityGroupIngress",
        "RunInstances",
        "TerminateInstances",
        "DeleteSecurityGroup");
  }

  private static String describe(String what) throws Exception {
    Answer answer = post("/", SIGNED, "Version=2016-11-15&Action=Describe" + what);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.body();
  }

  private static List<String> all(String element, String xml) {
    return Pattern.compile("<" + element + ">([^<]+)")
        .matcher(xml)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static Answer post(String path, String authorization, String body) throws Exception {
    HttpResponse<String> response =
        CLIENT.send(
            HttpRequest.newBuilder(URI.create(moto() + path))
                .header("Authorization", authorization)
                .header(
                    "x-moto-account-id",
                    authorization.contains(OTHER_ACCOUNT) ? "210987654321" : "123456789012")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    return new Answer(response.statusCode(), response.body());
  }

  /** One moto serves all tests, as it takes seconds to start. */
  private static synchronized String moto() throws Exception {
    if (moto == null) {
      Path images = Files.createTempFile("images", ".json");
      Path log = Files.createTempFile("moto", ".log");
      images.toFile().deleteOnExit();
      log.toFile().deleteOnExit();
      Files.writeString(
          images,
          "["
              + IMAGE.formatted(1, "amd64", "x86_64")
              + ","
              + IMAGE.formatted(2, "arm64", "arm64")
              + "]");
      int port = Sshd.freePort();
      ProcessBuilder builder =
          new ProcessBuilder("moto_server", "-H", "127.0.0.1", "-p", String.valueOf(port))
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().put("MOTO_AMIS_PATH", images.toString());
      builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
      Process server = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
      Sshd.awaitPort(server, "127.0.0.1", port, log);
      moto = "http://127.0.0.1:" + port;
    }
    return moto;
  }
}
