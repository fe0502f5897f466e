package furlong.github.standin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.Json;
import furlong.support.time.Pacer;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Just enough HTTP/1.1 on loopback. The JDK's server will not do: it overwrites the Date header
 * with the real time, and clients must take GitHub's time from that header.
 */
final class Wire implements AutoCloseable {
  private final ServerSocket listener;
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private final Pacer clock;
  private final UnaryOperator<String> paths;
  private final Function<Request, Reply> handler;

  /** {@code paths} turns the path of an address into that of a request. */
  Wire(Pacer clock, UnaryOperator<String> paths, Function<Request, Reply> handler)
      throws IOException {
    this.listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    this.clock = clock;
    this.paths = paths;
    this.handler = handler;
    inBackground(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            connections.add(socket);
            inBackground(() -> converse(socket));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : connections) {
      socket.close();
    }
  }

  /** The work ends when its socket is closed, so nobody asks for its result. */
  private static void inBackground(Callable<Object> work) {
    Thread thread = new Thread(new FutureTask<>(work), "github-stand-in");
    thread.setDaemon(true);
    thread.start();
  }

  private Object converse(Socket socket) throws IOException {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      for (String first = line(in); !first.isEmpty(); first = line(in)) {
        Reply reply = handler.apply(read(first, in));
        if (reply.status() == Reply.DROPPED.status()) {
          break;
        }
        socket.getOutputStream().write(bytes(reply));
      }
    }
    return connections.remove(socket);
  }

  private Request read(String first, InputStream in) throws IOException {
    String[] words = first.split(" ");
    Map<String, String> headers = new HashMap<>();
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      String[] header = line.split(": ?", 2);
      headers.put(header[0].toLowerCase(Locale.ROOT), header[1]);
    }
    byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
    URI address = URI.create(words[1]);
    Map<String, String> query = new TreeMap<>();
    Stream.ofNullable(address.getRawQuery())
        .flatMap(raw -> Stream.of(raw.split("&")))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> query.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
    return new Request(
        clock.now(),
        words[0],
        paths.apply(address.getPath()),
        query,
        headers,
        Json.MAPPER.readTree(body));
  }

  private byte[] bytes(Reply reply) throws IOException {
    byte[] body = reply.body() == null ? new byte[0] : Json.MAPPER.writeValueAsBytes(reply.body());
    String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(clock.now().atOffset(ZoneOffset.UTC));
    StringBuilder head = new StringBuilder("HTTP/1.1 " + reply.status() + " -\r\n");
    reply
        .with("Date", date)
        .with("Content-Type", "application/json")
        .with("Content-Length", body.length)
        .headers()
        .forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.writeBytes((head + "\r\n").getBytes(ISO_8859_1));
    whole.writeBytes(body);
    return whole.toByteArray();
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      line.append((char) next);
    }
    return line.toString().strip();
  }
}
