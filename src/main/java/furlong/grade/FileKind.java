package furlong.grade;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a tracked file is for, as far as its path tells. The first kind that matches is the file's.
 * A kind's weight is its part of a sample: highest for source, which most changes are to, and then
 * for what the corpus shows that selectors miss, which is whatever tests use without importing it.
 */
enum FileKind {
  SNAPSHOT(
      3, ".*(/(__)?(snapshots?|goldens?)(__)?/.*|\\.(snap|golden|ambr|expected)|\\.approved\\..*)"),
  LOCK(
      1,
      ".*([.-]lock(\\.json|\\.ya?ml|b|file)?|/go(\\.work)?\\.sum|/(npm-shrinkwrap\\.json|requirements[^/]*\\.txt))"),
  DATA(4, ".*/(test[-_]?data|(__)?fixtures?(__)?|data|resources|templates|migrations|locales)/.*"),
  TEST_SUPPORT(3, ".*/(__mocks__/.*|conftest\\.py|[^/]*setup[^/]*\\.[cm]?[jt]sx?)"),
  OTHER(
      0.7,
      ".*(\\.(md|mdx|rst|adoc)|/(licen[cs]e|notice|authors|copying|codeowners)(\\.txt)?|/\\.(git[^/]*|editorconfig|vscode|idea|devcontainer)(/.*)?)|/docs?/.*"),
  /** This kind is apart only so that the many files of other tools cannot crowd it out. */
  RUNNER_CONFIGURATION(
      4,
      ".*/((jest|vite(st)?|karma|playwright|ava)\\.conf(ig)?\\.[^/]*|\\.mocharc[^/]*|\\.rspec|pytest\\.ini|nextest\\.toml|phpunit\\.xml[^/]*)"),
  CONFIGURATION(
      2,
      ".*(\\.(toml|ini|cfg|conf|properties|gradle|kts|cmake|csproj)|\\.config\\.[^/]*|/\\.[^/]*|/(package\\.json|[jt]sconfig[^/]*|pom\\.xml|go\\.(mod|work)|makefile|gemfile|dockerfile|cmakelists\\.txt|setup\\.py))|/[^/]*\\.ya?ml"),
  TEST(
      1,
      ".*/(test_[^/]*|[^/]*[._-](test|spec|bench)(-d)?\\.[^/]*|(?-i:[^/]*(Tests?|IT|Spec))\\.[^/]*|tests/[^/]*\\.rs|bench(es|marks?)/.*)"),
  SCRIPT(2, ".*(\\.(sh|bash|zsh|ps1|bat)|/(scripts|bin)/.*)"),
  SOURCE(
      12,
      ".*\\.([cm]?[jt]sx?|vue|svelte|pyi?|go|rs|java|kt|scala|groovy|rb|php|cs|fs|swift|[ch](c|pp|xx)?|mm?|exs?|erl|hs|ml|clj|dart|lua|pl|r|jl|zig)");

  private final double weight;
  private final Pattern paths;

  FileKind(double weight, String paths) {
    this.weight = weight;
    this.paths = Pattern.compile(paths, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  /** A file that nothing else describes is taken for data. */
  static FileKind of(String path) {
    FileKind kind =
        Stream.of(values())
            .filter(each -> each.paths.matcher("/" + path).matches())
            .findFirst()
            .orElse(DATA);
    return kind == SOURCE && path.matches("(?s)(.*/)?(tests?|__tests__|spec)/.*")
        ? TEST_SUPPORT
        : kind;
  }

  boolean isCode() {
    return this == SOURCE || this == SCRIPT || this == TEST || this == TEST_SUPPORT;
  }

  boolean isConfiguration() {
    return this == CONFIGURATION || this == RUNNER_CONFIGURATION;
  }

  double weight() {
    return weight;
  }

  @JsonValue
  String key() {
    return (isConfiguration() ? CONFIGURATION : this).name().toLowerCase(Locale.ROOT);
  }
}
