package furlong.batch.journal;

import furlong.suite.Fixture;
import furlong.suite.TestReport;
import furlong.suite.Toolchain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fixture as its suite declared it when the batch was planned. */
public record StoredFixture(
    String where,
    String name,
    String toolchain,
    @Nullable String upstream,
    @Nullable String tag,
    @Nullable String commit,
    @Nullable String license,
    @Nullable String install,
    String test,
    List<String> caches,
    List<StoredEdit> edits,
    @Nullable String only,
    @Nullable String except,
    @Nullable StoredReport report) {

  /** Where the test command says which units ran. */
  record StoredReport(String format, String path) {}

  public static StoredFixture of(Fixture fixture) {
    TestReport report = fixture.report();
    return new StoredFixture(
        fixture.where(),
        fixture.name(),
        fixture.toolchain().key(),
        fixture.upstream(),
        fixture.tag(),
        fixture.commit(),
        fixture.license(),
        fixture.install(),
        fixture.test(),
        fixture.caches(),
        fixture.edits().stream().map(StoredEdit::of).toList(),
        fixture.only(),
        fixture.except(),
        report == null ? null : new StoredReport(report.format().key(), report.path()));
  }

  public Fixture toFixture() {
    return new Fixture(
        where,
        name,
        Spellings.find(Toolchain.values(), Toolchain::key, toolchain),
        upstream,
        tag,
        commit,
        license,
        install,
        test,
        caches,
        edits.stream().map(StoredEdit::toEdit).toList(),
        only,
        except,
        report == null
            ? null
            : new TestReport(
                Spellings.find(TestReport.Format.values(), TestReport.Format::key, report.format()),
                report.path()));
  }
}
