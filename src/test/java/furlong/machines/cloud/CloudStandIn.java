package furlong.machines.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import furlong.machines.shell.Sshd;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * A cloud on loopback. Each of its machines is an sshd at an address of its own, with the keys that
 * its boot script gave it.
 */
public final class CloudStandIn implements AutoCloseable {
  private static final AtomicInteger ADDRESSES = new AtomicInteger();

  private final Path directory;
  private final int sshPort;
  private final Api api;
  private final HttpServer server;
  private final Map<String, Sshd> running = new ConcurrentHashMap<>();
  private final Map<String, Interference> planned = new ConcurrentHashMap<>();
  private final List<String> made = new CopyOnWriteArrayList<>();
  private final List<String> bootScripts = new CopyOnWriteArrayList<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private volatile boolean answersSsh = true;
  private volatile boolean impostor;
  private volatile boolean starts = true;

  /**
   * One request. {@code step} names its kind, such as {@code POST servers} or {@code RunInstances}.
   */
  public record Call(
      String step, String method, java.net.URI uri, String authorization, String body) {}

  public record Answer(int status, String body) {}

  /** One provider's dialect. */
  interface Api {
    String step(String method, java.net.URI uri, String body);

    Answer serve(Call call, CloudStandIn cloud) throws Exception;

    Answer refusal(int status, String code);

    /** Everything that exists and should not be forgotten. */
    List<String> inventory() throws Exception;

    void introduce(Cli user, String endpoint);

    /** The requests that change something, in the order of a lease's life. */
    List<String> life();
  }

  /** What happens to a request in place of its answer; null drops the connection. */
  @FunctionalInterface
  public interface Interference {
    Answer apply(Callable<Answer> serve) throws Exception;
  }

  private CloudStandIn(Cli user, Api api, int sshPort) throws IOException {
    this.directory = Files.createTempDirectory(user.home(), "cloud");
    this.api = api;
    this.sshPort = sshPort;
    this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
    introduce(user);
  }

  /** {@code provider} is aws or hetzner. The user gets fake credentials for it. */
  public static CloudStandIn start(String provider, Cli user) throws Exception {
    return start(provider, user, Sshd.freePort());
  }

  static CloudStandIn start(String provider, Cli user, int sshPort) throws Exception {
    return new CloudStandIn(
        user, provider.equals("aws") ? new MotoApi() : new HetznerDialect(), sshPort);
  }

  /** Points a user at this cloud, with a clock on which waiting for it takes no time. */
  public void introduce(Cli user) throws IOException {
    api.introduce(user, "http://127.0.0.1:" + server.getAddress().getPort());
    Sshd.configureSsh(user, sshPort, "Host *\n  KexAlgorithms curve25519-sha256\n");
    user.pacer(new HastyPacer(Duration.ZERO));
  }

  public List<String> inventory() throws Exception {
    return api.inventory();
  }

  public List<String> life() {
    return api.life();
  }

  /** The name of each machine that was ever made. */
  public List<String> made() {
    return made;
  }

  List<String> bootScripts() {
    return bootScripts;
  }

  List<Call> calls(String step) {
    return calls.stream().filter(call -> call.step().equals(step)).toList();
  }

  /** Interferes with the next request of this kind. */
  public void once(String step, Interference interference) {
    planned.put(step, interference);
  }

  void refuse(String step, int status, String code) {
    once(
        step,
        serve -> {
          refuse(step, status, code);
          return api.refusal(status, code);
        });
  }

  void relent() {
    planned.clear();
  }

  /** From now on, a machine is made and billed, and then fails to start. */
  void neverStart() {
    starts = false;
  }

  boolean starts() {
    return starts;
  }

  void neverAnswerSsh() {
    answersSsh = false;
  }

  /** From now on, a machine's address is answered with another host key than it was given. */
  void impersonate() {
    impostor = true;
  }

  /** Boots a machine, and gives its address. */
  String boot(String name, String bootScript) throws IOException, InterruptedException {
    made.add(name);
    bootScripts.add(bootScript);
    String address = "127.0.0." + (2 + ADDRESSES.getAndIncrement() % 250);
    JsonNode config = parse(bootScript);
    String hostKey =
        parse(impostor ? bootScripts.get(0) : bootScript).at("/ssh_keys/ed25519_private").asText();
    if (answersSsh) {
      running.put(
          name,
          new Sshd(
              directory.resolve(name),
              address,
              sshPort,
              hostKey,
              config.at("/users/0/ssh_authorized_keys/0").asText(),
              ""));
    }
    return address;
  }

  Path homeOf(String name) {
    return running.get(name).home();
  }

  void halt(String name) {
    Optional.ofNullable(running.remove(name)).ifPresent(Sshd::close);
  }

  static JsonNode parse(String bootScript) {
    return Json.MAPPER.valueToTree(
        new Load(LoadSettings.builder().build()).loadFromString(bootScript));
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String method = exchange.getRequestMethod();
      Call call =
          new Call(
              api.step(method, exchange.getRequestURI(), body),
              method,
              exchange.getRequestURI(),
              exchange.getRequestHeaders().getFirst("Authorization"),
              body);
      calls.add(call);
      Interference interference = requireNonNullElse(planned.remove(call.step()), Callable::call);
      Answer answer = interference.apply(() -> api.serve(call, this));
      if (answer != null) {
        byte[] bytes = answer.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
      }
    } catch (IOException gone) {
      throw gone;
    } catch (Exception e) {
      e.printStackTrace();
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    running.values().forEach(Sshd::close);
  }
}
