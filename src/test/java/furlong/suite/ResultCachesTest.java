package furlong.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultCachesTest {
  @Test
  void optionsJoinTheUsersOwnAndSettingsReplaceThem() {
    Map<String, String> variables =
        ResultCaches.variables(Map.of("GOFLAGS", "-mod=mod", "TURBO_FORCE", "false", "CI", "1"));

    assertThat(variables)
        .containsEntry("GOFLAGS", "-mod=mod -count=1")
        .containsEntry("GRADLE_OPTS", "-Dorg.gradle.caching=false")
        .containsEntry("TURBO_FORCE", "true")
        .doesNotContainKey("CI");
    assertThat(ResultCaches.variables(variables)).isEqualTo(variables);
  }

  @ParameterizedTest
  @CsvSource({
    "./gradlew test --build-cache, ./gradlew test --no-build-cache",
    "bazel --batch test //..., bazel --batch test --nocache_test_results //...",
    "GOFLAGS=-race make, GOFLAGS=-count=1\\ -race make",
    "export GOFLAGS=\"-a -v\", export GOFLAGS=\"-count=1 -a -v\"",
    "echo \"GOFLAGS=-v\" >> env, echo \"GOFLAGS=-count=1 -v\" >> env",
    "bazel build //test, bazel build //test",
    "tool --build-cache-dir x, tool --build-cache-dir x"
  })
  void flagsAreAddedWhereNoVariableReaches(String script, String expected) {
    assertThat(ResultCaches.offIn(script)).isEqualTo(expected);
    assertThat(ResultCaches.offIn(expected)).isEqualTo(expected);
  }
}
