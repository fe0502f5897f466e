package furlong.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.suite.TestReport;
import furlong.testing.Cli;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportFilesTest {
  private static final String GOOD_XML =
      "<testsuites><testsuite name='a'><testcase><failure/></testcase></testsuite></testsuites>";

  @TempDir Path directory;

  private TestResults read(TestReport.Format format, String text) throws IOException {
    Files.writeString(directory.resolve("report"), text);
    return new ReportFiles(directory, new TestReport(format, "report")).read("/job").orElseThrow();
  }

  @Test
  void aJunitUnitIsTheFileOrElseTheNearestSuite() throws IOException {
    TestResults units =
        read(
            TestReport.Format.JUNIT,
            """
            \uFEFF<?xml version="1.0" encoding="UTF-8"?>
            <testsuites name="all">
              <testsuite name="pytest">
                <properties><property name="failure"/></properties>
                <testcase file="./tests/café.py"><system-out><![CDATA[<failure/>]]></system-out></testcase>
                <testcase file="/job/tests/b.py"><error/></testcase>
                <testcase file="tests/b.py"/>
                <testcase file="tests/deselected.py"><skipped/></testcase>
              </testsuite>
              <testsuite name="outer"><testsuite name="inner"><testcase><flakyFailure/></testcase></testsuite></testsuite>
              <testsuite name="unloadable"><error/></testsuite>
              <testsuite name="empty"/>
            </testsuites>
            """);

    assertThat(units.ran()).containsExactly("inner", "tests/b.py", "tests/café.py", "unloadable");
    assertThat(units.failed()).containsExactly("tests/b.py", "unloadable");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          false | <testcase name='t'><failure/></testcase><testcase name='t'><error/></testcase><testcase name='t'/>
          false | <testcase name='t'><failure/></testcase></testsuite><testsuite name='a'><testcase name='t'/>
          false | <testcase name='t'><skipped/></testcase><testcase name='t'/>
          false | <testcase name='t'><flakyError/><flakyFailure/></testcase>
          true  | <testcase name='t'><failure/><rerunFailure/></testcase>
          true  | <testcase name='t'><failure/></testcase><testcase name='t'><failure/></testcase>
          true  | <testcase name='t'/><testcase name='t'><failure/></testcase>
          true  | <testcase name='t'><failure/></testcase><testcase name='t'><skipped/></testcase>
          true  | <testcase name='t' classname='A'><failure/></testcase><testcase name='t' classname='B'/>
          true  | <testcase name='t' line='1'><failure/></testcase><testcase name='t' line='9'/>
          true  | <testcase name='t'><failure/></testcase></testsuite><testsuite name='a' hostname='firefox'><testcase name='t'/>
          true  | <testcase><failure/></testcase><testcase/>
          """)
  void aJunitTestHasFailedOnlyIfItsLastTryDid(boolean failed, String tests) throws IOException {
    TestResults units =
        read(
            TestReport.Format.JUNIT,
            "<testsuites><testsuite name='a'>" + tests + "</testsuite></testsuites>");

    assertThat(units.ran()).containsExactly("a");
    assertThat(units.failed().contains("a")).isEqualTo(failed);
  }

  @Test
  void twoOfVitestsTestsMayShareATitle() throws IOException {
    String report =
        "<testsuites name='vitest tests'><testsuite name='a'><testcase name='t'><failure/></testcase><testcase name='t'/></testsuite></testsuites>";

    assertThat(read(TestReport.Format.JUNIT, report).failed()).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({
    "junit.xml, junit-retry.xml, false",
    "try-9/junit.xml, try-10/junit.xml, false",
    "api/junit.xml, web/junit.xml, true"
  })
  void aRetryMayWriteAReportOfItsOwn(String first, String second, boolean failed)
      throws IOException {
    Cli files = new Cli(directory);
    files.write(first, "<testsuite name='a'><testcase name='t'><failure/></testcase></testsuite>");
    files.write(second, "<testsuite name='a'><testcase name='t'/></testsuite>");
    ReportFiles all =
        new ReportFiles(directory, new TestReport(TestReport.Format.JUNIT, "**/*.xml"));

    assertThat(all.read("").orElseThrow().failed().contains("a")).isEqualTo(failed);
  }

  /** Each word is a verdict: of a test, or with no name, of the package's run. */
  @ParameterizedTest
  @CsvSource({
    "fail:A fail:B fail: pass:A pass: pass:B pass:, false",
    "fail:A fail:B fail: fail:A fail: pass:B pass:, true",
    "fail:A/x fail:A/y fail:A fail: pass:A/y pass:A pass:, true",
    "fail:A pass:A fail:, true",
    "fail: pass:A pass:, false"
  })
  void aGoPackageHasFailedOnlyIfSomeTestsLastTryDid(String verdicts, boolean failed)
      throws IOException {
    String events =
        verdicts
            .replaceAll(
                "(\\w+):(\\S*) ?", "{\"Action\":\"$1\",\"Package\":\"p\",\"Test\":\"$2\"}\n")
            .replace(",\"Test\":\"\"", "");

    assertThat(read(TestReport.Format.GO_JSON, events).failed().contains("p")).isEqualTo(failed);
  }

  @Test
  void jestListsAFileTwiceForARetryOrForTwoProjects() throws IOException {
    String twice =
        "\"testResults\": [{\"name\": \"a\", \"status\": \"failed\"}, {\"name\": \"a\", \"status\": \"passed\"}]}";

    assertThat(read(TestReport.Format.JEST_JSON, "{" + twice).failed()).isEmpty();
    assertThat(read(TestReport.Format.JEST_JSON, "{\"success\": false, " + twice).failed())
        .containsExactly("a");
  }

  @Test
  void anExternalEntityIsNeverRead() throws IOException {
    Path outside = Files.writeString(directory.resolve("outside"), "<testcase file='leaked'/>");
    String report =
        "<!DOCTYPE testsuite [<!ENTITY x SYSTEM '"
            + outside.toUri()
            + "'>]><testsuite name='a'>&x;</testsuite>";

    assertThatThrownBy(() -> read(TestReport.Format.JUNIT, report))
        .hasMessageStartingWith("malformed report")
        .hasMessageNotContaining("leaked");
  }

  @Test
  void goCountsACachedPassAsSkipped() throws IOException {
    TestResults units =
        read(
            TestReport.Format.GO_JSON,
            """
            go: downloading something
            {"Action":"pass","Package":"m/cached","Test":"TestA"}
            {"Action":"output","Package":"m/cached","Output":"ok  \\tm/cached\\t(cached)\\n"}
            {"Action":"pass","Package":"m/cached"}
            {"Action":"output","Package":"m/ran","Test":"TestA","Output":"ok  \\tm/ran\\t(cached)\\n"}
            {"Action":"pass","Package":"m/ran"}
            {"Action":"skip","Package":"m/untested"}
            {"Action":"build-fail","ImportPath":"m/bad.test"}
            {"Action":"fail","Package":"m/bad","FailedBuild":"m/bad.test"}
            """);

    assertThat(units)
        .isEqualTo(new TestResults(Set.of("m/ran", "m/bad"), Set.of("m/bad"), Set.of("m/cached")));
  }

  @Test
  void jestsPathsBecomeRelative() throws IOException {
    TestResults units =
        read(
            TestReport.Format.JEST_JSON,
            """
            {"testResults": [{"name": "/job/a.test.js", "status": "failed"}, {"name": "/job/b.test.js", "status": "focused"},
              {"name": "/job/c.test.js", "status": "skipped"}]}
            """);

    assertThat(units)
        .isEqualTo(
            new TestResults(Set.of("a.test.js", "b.test.js"), Set.of("a.test.js"), Set.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          JUNIT     | ''
          JUNIT     | <html/>
          JUNIT     | <testsuite><testcase/></testsuite>
          JUNIT     | <testsuite/><testsuite/>
          GO_JSON   | ok m/plain 0.1s
          GO_JSON   | {"Action":"pa
          JEST_JSON | ''
          JEST_JSON | {"testResults": [{}]}
          """)
  void refusesWhatIsNoSuchReport(TestReport.Format format, String text) {
    assertThatThrownBy(() -> read(format, text))
        .isInstanceOf(CaseException.class)
        .hasMessageStartingWith("malformed report report: ");
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> read(TestReport.Format.JUNIT, "<testsuite>".repeat(100_000)))
        .isInstanceOf(CaseException.class);
  }

  @Test
  void aGlobMayMatchDirectories() throws IOException {
    for (String module : List.of("a", "b/deep")) {
      Files.writeString(
          Files.createDirectories(directory.resolve(module + "/out")).resolve("r.xml"),
          GOOD_XML.replace("'a'", "'" + module + "'"));
    }
    ReportFiles shallow =
        new ReportFiles(directory, new TestReport(TestReport.Format.JUNIT, "*/out/*.xml"));
    ReportFiles deep =
        new ReportFiles(directory, new TestReport(TestReport.Format.JUNIT, "**/r.xml"));

    assertThat(deep.read("").orElseThrow().ran()).containsExactly("a", "b/deep");
    shallow.delete();
    assertThat(shallow.read("")).isEmpty();
    assertThat(deep.read("").orElseThrow().ran()).containsExactly("b/deep");
  }

  /** A selector that dies while it writes must not seem to have run fewer units. */
  @Property(tries = 80, seed = "5")
  void aReportCutShortIsNeverRead(@ForAll @IntRange(max = 86) int length) {
    InputStream cut = new ByteArrayInputStream(GOOD_XML.substring(0, length).getBytes(UTF_8));

    assertThatThrownBy(() -> JunitReport.read(cut, name -> name, new Tries()))
        .isInstanceOf(XMLStreamException.class);
  }
}
