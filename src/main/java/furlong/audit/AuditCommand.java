package furlong.audit;

import static java.util.Objects.requireNonNull;

import furlong.history.BillingOptions;
import furlong.history.importing.RemoteOptions;
import furlong.ledger.StoreOption;
import furlong.model.Filter;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** Says what to change in the imported CI. */
@Command(
    name = "audit",
    description =
        "Say what to change in your CI and what each change saves, from the jobs in the ledger. If it has none of this repository, a sample is imported first.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong audit --example",
      "  furlong audit",
      "  furlong audit --org acme",
      "  furlong audit --out audit.html",
      "  furlong audit --patch superseded-ci --out superseded.patch"
    })
public final class AuditCommand implements Action {
  /** These change how an audit is shown, and not what it finds. */
  private static final Set<String> SHOWING =
      Set.of("--format", "--out", "--public", "--patch", "--max-requests");

  @Spec private @Nullable CommandSpec spec;
  @Mixin private RemoteOptions remote = new RemoteOptions();
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private BillingOptions billing = new BillingOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Only jobs from then on, " + Since.SPELLINGS + ".")
  private String since = "";

  @Option(
      names = "--patch",
      arity = "1..*",
      split = ",",
      paramLabel = "ID",
      description =
          "Print these actions' edits, as a diff for `git apply`. With --format markdown, print the text of a pull request for one.")
  private List<String> patched = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "ID",
      description = "Leave these actions out of the list and the total.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--race",
      paramLabel = "FILE",
      description =
          "A result file of `race` from elsewhere. Races run by this user are always read.")
  private List<Path> races = new ArrayList<>();

  @Option(
      names = "--public",
      description =
          "Leave out or rename all that could identify you, for output that anyone may read.")
  private boolean published;

  @Option(names = "--example", description = "Audit a bundled, made-up history, with no account.")
  private boolean example;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    ParseResult given = requireNonNull(spec).commandLine().getParseResult();
    refuseWith(given, "--patch", "prints a diff of your files", "--public");
    refuseWith(
        given,
        "--example",
        "has a history of its own",
        "--store",
        "--since",
        "--race",
        "--repo",
        "--org",
        "--max-requests");
    report.check(environment);
    AuditRequest request =
        new AuditRequest(
            example ? null : store.toRead(environment),
            Filter.of(since, environment.pacer().now(), List.of(), ""),
            remote.remote(),
            billing.terms(),
            races,
            ignored,
            again(given));
    if (patched.isEmpty()) {
      report.write(request.report(published, environment), environment);
    } else if (given.hasMatchedOption("--format")) {
      report.write(request.pullRequest(patched, environment), environment);
    } else {
      report.write(request.patch(patched, environment), environment);
    }
    return 0;
  }

  private static void refuseWith(ParseResult given, String option, String why, String... others) {
    for (String other : others) {
      if (given.hasMatchedOption(option) && given.hasMatchedOption(other)) {
        throw new BadInputException(option + " " + why + "; leave out " + other);
      }
    }
  }

  /** The options that find the same actions. */
  private static List<String> again(ParseResult given) {
    List<String> words = new ArrayList<>();
    for (OptionSpec option : given.matchedOptionsSet()) {
      String name = option.longestName();
      if (option.typeInfo().isBoolean() && !SHOWING.contains(name)) {
        words.add(name);
      } else if (!SHOWING.contains(name)) {
        option.originalStringValues().forEach(value -> words.addAll(List.of(name, value)));
      }
    }
    return words;
  }
}
