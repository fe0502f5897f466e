package furlong.suite;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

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

  List<String> programs() {
    return programs;
  }

  String remedy() {
    return remedy;
  }
}
