package furlong;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import furlong.batch.plan.Task;
import furlong.cli.Furlong;
import furlong.model.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the direction in which data flows, as CONTRIBUTING.md draws it. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importUrl(Furlong.class.getProtectionDomain().getCodeSource().getLocation());

  /** A package may use only those before it. */
  private static final List<String> PACKAGES =
      List.of(
          "support",
          "model",
          "git",
          "output",
          "suite",
          "ledger",
          "github",
          "workflow",
          "compare",
          "history",
          "replay",
          "batch",
          "machines",
          "ab",
          "audit",
          "bench",
          "forecast",
          "grade",
          "race",
          "run",
          "trend",
          "upkeep",
          "cli");

  private static final List<String> FEATURES =
      PACKAGES.subList(PACKAGES.indexOf("ab"), PACKAGES.indexOf("upkeep"));

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    for (int i = 1; i < PACKAGES.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(patterns(PACKAGES.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAPackage("furlong." + PACKAGES.get(i) + "..")
          .check(SOURCE);
    }
  }

  @Test
  void everyClassIsInOneOfThem() {
    classes()
        .that()
        .resideInAPackage("furlong..")
        .should()
        .resideInAnyPackage(patterns(PACKAGES))
        .check(SOURCE);
  }

  @Test
  void noFeatureUsesAnother() {
    for (String feature : FEATURES) {
      noClasses()
          .that()
          .resideInAnyPackage(patterns(FEATURES))
          .and()
          .resideOutsideOfPackage("furlong." + feature + "..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("furlong." + feature + "..")
          .check(SOURCE);
    }
  }

  private static String[] patterns(List<String> packages) {
    return packages.stream().map(name -> "furlong." + name + "..").toArray(String[]::new);
  }

  @Test
  void thereAreNoCycles() {
    slices().matching("furlong.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  /** In bytecode a cast cannot be told from the compiler's own, so this reads the source. */
  @Test
  void nothingCastsOrTestsAKindOfMachineOrTask() throws IOException {
    String kinds =
        Stream.of(Machine.class, Task.class)
            .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
            .map(kind -> kind.getCanonicalName().substring(kind.getPackageName().length() + 1))
            .collect(Collectors.joining("|", "(?:", ")"));
    Pattern asking = Pattern.compile("instanceof\\s+@\\b|\\(@\\)|\\b@\\.class".replace("@", kinds));
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      // The journal's format must name each kind, to say how it is spelled.
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.endsWith("JournalFormat.java"))
              .toList()) {
        asking
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> found.add(file + ": " + match.group()));
      }
    }

    assertThat("x instanceof Machine.Ssh ssh; (Cells) task").containsPattern(asking);
    assertThat(found).isEmpty();
  }

  @Test
  void onlyOnePackageStartsPrograms() {
    noClasses()
        .that()
        .resideOutsideOfPackage("furlong.support.process..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(SOURCE);
  }

  @Test
  void analysisDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("furlong..analysis..", "furlong.workflow..", "furlong.replay..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.nio.file..",
            "java.net..",
            "furlong.git..",
            "furlong.suite..",
            "furlong.ledger..",
            "furlong.github..")
        .check(SOURCE);
  }

  @Test
  void onlyEntryPointsUseTheProcessItself() {
    noClasses()
        .that()
        .haveNameNotMatching("furlong\\.cli\\.(Main|ClassArchiveTraining)")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .orShould()
        .callMethod(System.class, "getenv")
        .check(SOURCE);
  }
}
