package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.AuditScope;
import furlong.audit.analysis.Auditor;
import furlong.audit.example.ExampleRepository;
import furlong.audit.example.MadeUpRun;
import furlong.git.TextDiff;
import furlong.history.OwnHistory;
import furlong.history.OwnTerms;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Clone;
import furlong.history.analysis.HistoryCollector;
import furlong.history.analysis.RaceEvidence;
import furlong.ledger.Ledger;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.output.Aliases;
import furlong.output.Report;
import furlong.replay.Replay;
import furlong.suite.BundledNames;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import furlong.workflow.Edit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An audit of a ledger and of the checkout that the user stands in.
 *
 * @param ledger absent for the made-up example
 * @param races result files, besides those of the user's own races
 * @param ignored the ids of actions to leave out
 * @param command the command line that asks for the same audit
 */
record AuditRequest(
    @Nullable Ledger ledger,
    Filter filter,
    OwnTerms terms,
    List<Path> races,
    List<String> ignored,
    String command) {

  /** Begins a line above a patch, which tells {@code race} what it is racing. */
  static final String ACTION_HEADER = "Furlong-Action: ";

  Report report(boolean published, Environment environment)
      throws IOException, InterruptedException {
    BinaryOperator<String> alias =
        published ? new Aliases(BundledNames.of(environment))::of : (kind, name) -> name;
    OwnHistory own = read(alias, environment);
    return new AuditReport(
        audit(own, environment),
        new AuditReport.Source(ledger == null, own.otherRepositories(), published));
  }

  /** The text of a pull request that makes one action's edit. */
  Report pullRequest(List<String> ids, Environment environment)
      throws IOException, InterruptedException {
    Audit audit = audit(read((kind, name) -> name, environment), environment);
    List<AuditAction> actions = chosen(ids, audit);
    if (actions.size() > 1) {
      throw new BadInputException(
          "--patch with --format describes one action, for its own pull request; name one");
    }
    return new PullRequestText(audit, actions.get(0));
  }

  /** One diff for all these actions. */
  byte[] patch(List<String> ids, Environment environment) throws IOException, InterruptedException {
    OwnHistory own = read((kind, name) -> name, environment);
    List<AuditAction> actions = chosen(ids, audit(own, environment));
    List<Edit> edits = new ArrayList<>();
    ByteArrayOutputStream patch = new ByteArrayOutputStream();
    for (AuditAction action : actions) {
      edits.addAll(action.edits());
      patch.writeBytes((ACTION_HEADER + action.id() + "\n").getBytes(UTF_8));
    }
    Map<String, String> before = new HashMap<>();
    Map<String, String> after = new HashMap<>();
    Edit.applyToTexts(edits, own.history().files())
        .orElseThrow(
            () ->
                new BadInputException(
                    "--patch: these actions edit the same line; take one at a time"))
        .forEach(
            (path, file) -> {
              before.put(path, file.before());
              after.put(path, file.after());
            });
    patch.write('\n');
    patch.writeBytes(TextDiff.between(before, after, environment));
    return patch.toByteArray();
  }

  private OwnHistory read(BinaryOperator<String> alias, Environment environment)
      throws IOException, InterruptedException {
    Billing billing = terms.billing(environment);
    if (ledger != null) {
      return OwnHistory.read(
          new OwnHistory.Request(ledger, filter, billing, true, null, alias), environment);
    }
    HistoryCollector collector = new HistoryCollector(filter);
    ExampleRepository.history(collector);
    return new OwnHistory(
        collector.finish(
            billing,
            name -> true,
            Clone.of(MadeUpRun.REPOSITORY, ExampleRepository.workflows()),
            alias),
        0);
  }

  private Audit audit(OwnHistory own, Environment environment) throws IOException {
    RaceEvidence evidence =
        new RaceEvidence(
            ledger == null ? List.of() : PastRaces.read(races, environment),
            own.history().billing());
    return Auditor.audit(
        new AuditScope(new Replay(own.history(), evidence), command),
        id -> ignored.stream().map(String::strip).anyMatch(id::equalsIgnoreCase));
  }

  private static List<AuditAction> chosen(List<String> ids, Audit audit) {
    Problems problems = new Problems();
    List<AuditAction> chosen = new ArrayList<>();
    for (String id : ids) {
      AuditAction action =
          audit.actions().stream()
              .filter(each -> each.id().equalsIgnoreCase(id.strip()))
              .findFirst()
              .orElse(null);
      if (audit.actions().isEmpty()) {
        problems.add(
            "--patch "
                + id
                + ": this audit has no actions; give the --store and --since of the one that named it");
      } else if (action == null) {
        problems.add(
            "--patch: "
                + Names.unknown(
                    "action", id, audit.actions().stream().map(AuditAction::id).toList()));
      } else if (action.edits().isEmpty()) {
        problems.add(
            "--patch: "
                + id
                + " has no patch. "
                + (action.heldBack() == null
                    ? "No workflow here can be edited for it"
                    : action.heldBack())
                + ". By hand: "
                + action.advice());
      } else if (chosen.stream().noneMatch(each -> each.id().equals(action.id()))) {
        chosen.add(action);
      }
    }
    problems.throwIfAny();
    return chosen;
  }
}
