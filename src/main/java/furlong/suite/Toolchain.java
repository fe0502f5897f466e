package furlong.suite;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a fixture needs installed, and where those tools keep their caches. */
public enum Toolchain {
  RUST(List.of("cargo"), "install Rust with rustup"),
  GO(List.of("go"), "install Go from go.dev"),
  NODE_PNPM(List.of("node", "pnpm"), "install Node.js, then run: npm install --global pnpm"),
  PYTHON_UV(List.of("uv"), "run: pipx install uv"),
  PYTHON_PIP(List.of("python3"), "install Python 3"),
  JAVA_MAVEN(List.of("java", "mvn"), "install a JDK and Maven"),
  NONE(List.of(), "");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<String> programs;

  private final String remedy;

  Toolchain(List<String> programs, String remedy) {
    this.programs = programs;
    this.remedy = remedy;
  }

  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Variables that speed up a copy which is built once and never debugged. */
  public Map<String, String> throwawaySettings() {
    return switch (this) {
      // A JVM that lives for seconds never earns back its optimising compiler or parallel
      // collector.
      case JAVA_MAVEN ->
          Map.of(
              "JAVA_TOOL_OPTIONS",
              "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+NeverActAsServerClassMachine -XX:-UsePerfData");
      case RUST -> Map.of("CARGO_INCREMENTAL", "0", "CARGO_PROFILE_DEV_DEBUG", "0");
      case GO -> Map.of("GOGC", "400");
      default -> Map.of();
    };
  }

  List<String> programs() {
    return programs;
  }

  String remedy() {
    return remedy;
  }
}
