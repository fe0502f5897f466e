package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.AuditScope;
import furlong.audit.analysis.Auditor;
import furlong.audit.analysis.JoinedAudits;
import furlong.audit.changes.CommitEffects;
import furlong.audit.example.ExampleRepository;
import furlong.audit.example.MadeUpRun;
import furlong.git.TextDiff;
import furlong.history.OwnTerms;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Clone;
import furlong.history.analysis.History;
import furlong.history.analysis.HistoryCollector;
import furlong.history.analysis.RaceEvidence;
import furlong.history.importing.RemoteOptions;
import furlong.ledger.Ledger;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.output.Aliases;
import furlong.output.Report;
import furlong.replay.Replay;
import furlong.suite.RunnerLabels;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import furlong.workflow.Edit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An audit of a ledger, and of the checkout that the user stands in or the repositories that they
 * name.
 *
 * @param ledger absent for the made-up example
 * @param races result files, besides those of the user's own races
 * @param ignored the ids of actions to leave out
 * @param options those that ask for the same audit
 */
record AuditRequest(
    @Nullable Ledger ledger,
    Filter filter,
    RemoteOptions.Remote remote,
    OwnTerms terms,
    List<Path> races,
    List<String> ignored,
    List<String> options) {

  /** Begins a line above a patch, which tells {@code race} what it is racing. */
  static final String ACTION_HEADER = "Furlong-Action: ";

  Report report(boolean published, Environment environment)
      throws IOException, InterruptedException {
    BinaryOperator<String> alias =
        published ? new Aliases(RunnerLabels.of(environment))::of : (kind, name) -> name;
    AuditSource.Found found = read(true, alias, environment);
    History first = found.histories().get(0);
    RaceEvidence evidence = evidence(first, environment);
    Set<String> met = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<Audit> audits = audits(found, evidence, met::add);
    // An action goes away once it is taken, so an id that is left over is no error.
    ignored.stream()
        .map(String::strip)
        .filter(id -> !met.contains(id))
        .forEach(
            id ->
                environment
                    .err()
                    .println("warning: --ignore: " + Names.unknown("action", id, met)));
    return new AuditReport(
        audits.size() == 1
            ? audits.get(0)
            : JoinedAudits.of(
                audits,
                new AuditScope(new Replay(History.together(found.histories()), evidence), options)),
        new AuditReport.Source(
            ledger == null,
            found.otherRepositories(),
            published,
            found.checkout() == null
                ? List.of()
                : CommitEffects.of(first, evidence, found.checkout()),
            found.caveats()));
  }

  /** The text of a pull request that makes one action's edit. */
  Report pullRequest(List<String> ids, Environment environment)
      throws IOException, InterruptedException {
    Audit audit = auditWith(ids, environment);
    List<AuditAction> actions = chosen(ids, audit);
    if (actions.size() > 1) {
      throw new BadInputException(
          "--patch with --format describes one action, for its own pull request; name one");
    }
    return new PullRequestText(audit, actions.get(0));
  }

  /** One diff for all these actions. */
  byte[] patch(List<String> ids, Environment environment) throws IOException, InterruptedException {
    Audit audit = auditWith(ids, environment);
    List<AuditAction> actions = chosen(ids, audit);
    List<Edit> edits = new ArrayList<>();
    ByteArrayOutputStream patch = new ByteArrayOutputStream();
    for (AuditAction action : actions) {
      edits.addAll(action.edits());
      patch.writeBytes((ACTION_HEADER + action.id() + "\n").getBytes(UTF_8));
    }
    Map<String, String> before = new HashMap<>();
    Map<String, String> after = new HashMap<>();
    Edit.applyToTexts(edits, audit.history().files())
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

  private AuditSource.Found read(
      boolean mayImport, BinaryOperator<String> alias, Environment environment)
      throws IOException, InterruptedException {
    Billing billing = terms.billing(environment);
    if (ledger != null) {
      return new AuditSource(ledger, filter, remote, mayImport, billing, alias, environment).read();
    }
    HistoryCollector collector = new HistoryCollector(filter);
    ExampleRepository.history(collector);
    return new AuditSource.Found(
        List.of(
            collector.finish(
                billing,
                name -> true,
                Clone.of(MadeUpRun.REPOSITORY, ExampleRepository.workflows()),
                alias)),
        null,
        0,
        List.of());
  }

  /** The audit of the repository that these actions are in. */
  private Audit auditWith(List<String> ids, Environment environment)
      throws IOException, InterruptedException {
    AuditSource.Found found = read(false, (kind, name) -> name, environment);
    List<Audit> audits = audits(found, evidence(found.histories().get(0), environment), id -> {});
    List<Audit> named =
        audits.stream()
            .filter(
                audit ->
                    audit.actions().stream()
                        .anyMatch(
                            action ->
                                ids.stream()
                                    .map(String::strip)
                                    .anyMatch(action.id()::equalsIgnoreCase)))
            .toList();
    if (named.size() > 1) {
      throw new BadInputException(
          "--patch: these actions are in several repositories; name those of one");
    }
    return named.isEmpty()
        ? Collections.max(audits, Comparator.comparing(audit -> audit.actions().size()))
        : named.get(0);
  }

  /** One for each history. The consumer is given the id of each action that is considered. */
  private List<Audit> audits(AuditSource.Found found, RaceEvidence evidence, Consumer<String> met) {
    Predicate<String> isIgnored =
        id -> {
          met.accept(id);
          return ignored.stream().map(String::strip).anyMatch(id::equalsIgnoreCase);
        };
    return (found.histories().size() == 1
            ? found.histories()
            : JoinedAudits.asParts(found.histories()))
        .stream()
            .map(
                history ->
                    Auditor.audit(
                        new AuditScope(new Replay(history, evidence), options), isIgnored))
            .toList();
  }

  private RaceEvidence evidence(History history, Environment environment) throws IOException {
    return new RaceEvidence(
        ledger == null ? List.of() : PastRaces.read(races, environment), history.billing());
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
