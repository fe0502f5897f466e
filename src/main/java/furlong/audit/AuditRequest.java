package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.AuditScope;
import furlong.audit.analysis.Auditor;
import furlong.audit.analysis.Fix;
import furlong.audit.example.ExampleRepository;
import furlong.git.Checkout;
import furlong.git.TextDiff;
import furlong.history.OwnHistory;
import furlong.history.OwnTerms;
import furlong.history.analysis.Billing;
import furlong.history.analysis.HistoryCollector;
import furlong.ledger.Ledger;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.output.Aliases;
import furlong.output.Report;
import furlong.suite.BundledNames;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import furlong.workflow.CheckoutWorkflows;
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
 * @param command the command line that asks for the same audit
 */
record AuditRequest(
    @Nullable Ledger ledger, Filter filter, OwnTerms terms, List<Path> races, String command) {

  /** Begins a line above a patch, which tells {@code race} what it is racing. */
  static final String ACTION_HEADER = "Furlong-Action: ";

  Report report(boolean published, Environment environment)
      throws IOException, InterruptedException {
    BinaryOperator<String> alias =
        published ? new Aliases(BundledNames.of(environment))::of : (kind, name) -> name;
    OwnHistory own = read(environment);
    return new AuditReport(
        audit(own, alias, environment),
        new AuditReport.Source(ledger == null, own.otherRepositories(), published, alias));
  }

  /** One diff for all these actions. */
  byte[] patch(List<String> ids, Environment environment) throws IOException, InterruptedException {
    OwnHistory own = read(environment);
    List<AuditAction> actions = chosen(ids, audit(own, (kind, name) -> name, environment));
    List<Fix> fixes = new ArrayList<>();
    ByteArrayOutputStream patch = new ByteArrayOutputStream();
    for (AuditAction action : actions) {
      fixes.addAll(action.fixes());
      patch.writeBytes((ACTION_HEADER + action.id() + "\n").getBytes(UTF_8));
    }
    Map<String, String> before = new HashMap<>();
    Map<String, String> after = new HashMap<>();
    new WorkflowPatcher(own.workflows())
        .apply(fixes)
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

  private OwnHistory read(Environment environment) throws IOException, InterruptedException {
    Billing billing = terms.billing(environment);
    return ledger == null
        ? example(billing)
        : OwnHistory.read(ledger, filter, billing, true, environment);
  }

  private Audit audit(OwnHistory own, BinaryOperator<String> alias, Environment environment)
      throws IOException, InterruptedException {
    WorkflowPatcher patcher = new WorkflowPatcher(own.workflows());
    return Auditor.audit(
        AuditScope.of(
            own.history(),
            ledger == null ? List.of() : PastRaces.read(races, environment),
            ledger == null || own.workflows().outlines().isEmpty()
                ? ""
                : defaultBranch(environment),
            command,
            alias),
        fixes -> patcher.apply(fixes).isPresent());
  }

  /** Empty if it is unknown. */
  private static String defaultBranch(Environment environment)
      throws IOException, InterruptedException {
    Checkout checkout = Checkout.around(environment.directory(), environment).orElse(null);
    return checkout == null ? "" : checkout.defaultBranch().orElse("");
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
      } else if (action.fixes().isEmpty()) {
        problems.add(
            "--patch: "
                + id
                + " has no patch, since no workflow here can be edited for it safely. By hand: "
                + action.advice());
      } else if (chosen.stream().noneMatch(each -> each.id().equals(action.id()))) {
        chosen.add(action);
      }
    }
    problems.throwIfAny();
    return chosen;
  }

  /** The bundled, made-up history. */
  private static OwnHistory example(Billing billing) throws IOException {
    HistoryCollector collector = new HistoryCollector(new Filter("", null, List.of(), ""));
    ExampleRepository.history(collector);
    CheckoutWorkflows workflows = CheckoutWorkflows.of(ExampleRepository.workflows());
    return new OwnHistory(
        collector.finish(billing, name -> true, name -> workflows.outlines()), workflows, 0);
  }
}
