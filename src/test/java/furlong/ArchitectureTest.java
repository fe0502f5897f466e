package furlong;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import furlong.cli.Furlong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the direction in which data flows, as CONTRIBUTING.md draws it. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importUrl(Furlong.class.getProtectionDomain().getCodeSource().getLocation());

  @ParameterizedTest
  @CsvSource({
    "observation, ''",
    "process, observation",
    "pricing, observation",
    "suite, observation process pricing",
    "backend, observation process pricing suite",
    "batch, observation process pricing suite backend",
    "ledger, observation process pricing suite backend batch",
    "history, observation process pricing suite backend ledger",
    "corpus, observation process suite",
    "analysis, observation pricing ledger",
    "report, observation process pricing suite ledger history analysis corpus"
  })
  void aPackageUsesOnlyThoseBeforeIt(String name, String allowed) {
    String[] packages =
        Stream.of((name + " " + allowed).strip().split(" "))
            .map(part -> "furlong." + part + "..")
            .toArray(String[]::new);
    DescribedPredicate<JavaClass> forbidden =
        JavaClass.Predicates.resideInAPackage("furlong..")
            .and(JavaClass.Predicates.resideOutsideOfPackages(packages));
    noClasses()
        .that()
        .resideInAPackage("furlong." + name + "..")
        .should()
        .dependOnClassesThat(forbidden)
        .check(SOURCE);
  }

  @Test
  void thereAreNoCycles() {
    slices().matching("furlong.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void onlyOnePackageStartsPrograms() {
    noClasses()
        .that()
        .resideOutsideOfPackage("furlong.process..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(SOURCE);
  }

  @Test
  void analysisTouchesNoFileOrNetwork() {
    noClasses()
        .that()
        .resideInAPackage("furlong.analysis..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.net..")
        .check(SOURCE);
  }

  @Test
  void onlyEntryPointsUseTheProcessItself() {
    noClasses()
        .that()
        .haveNameNotMatching("furlong\\.cli\\.(Main|Rehearsal)")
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
