package furlong.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.audit.analysis.ActionBasis;
import furlong.audit.analysis.Audit;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.Ranking;
import furlong.audit.analysis.RedShare;
import furlong.audit.analysis.Saving;
import furlong.audit.changes.CommitEffect;
import furlong.history.BillWording;
import furlong.history.analysis.Spend;
import furlong.output.Block;
import furlong.output.Block.Figures.Figure;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.Units;
import furlong.replay.Wait;
import furlong.replay.WaitReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** An audit as a report. */
final class AuditReport implements Report {
  private static final int MOST_RED_JOBS = 3;

  private final Audit audit;
  private final Source source;
  private final List<AuditAction> actions;
  private final BillWording bill;
  private final Optional<WaitReport> wait;

  /**
   * Where an audit's history came from, and who may read it.
   *
   * @param otherRepositories how many of the ledger's were left out
   * @param changes what the commits to the checkout's workflows did
   * @param caveats what could not be read from GitHub
   */
  record Source(
      boolean madeUp,
      int otherRepositories,
      boolean published,
      List<CommitEffect> changes,
      List<String> caveats) {}

  AuditReport(Audit audit, Source source) {
    this.audit = audit;
    this.source = source;
    this.actions = shown(audit.actions(), 0);
    this.bill = new BillWording(audit.history(), audit.costs().month());
    this.wait = WaitReport.of(audit.waits());
  }

  private List<AuditAction> shown(List<AuditAction> all, int before) {
    return IntStream.range(0, all.size())
        .mapToObj(i -> source.published() ? all.get(i).published(before + i + 1) : all.get(i))
        .toList();
  }

  @Override
  public Object json() {
    ObjectNode json = AuditData.json(audit, actions, shown(audit.tooSmall(), actions.size()));
    new Intervals(audit).put(json);
    json.set("byRepository", new RepositoryBlocks(audit).json());
    json.set("changes", new ChangeBlocks(source.changes(), source.published()).json());
    json.put("headline", headline());
    caveats().forEach(json.putArray("caveats")::add);
    return source.madeUp() ? json.put("madeUp", true) : json;
  }

  @Override
  public Sheet sheet() {
    return AuditData.sheet(actions, audit.history().billing().currency());
  }

  @Override
  public Document document() {
    List<String> repositories = audit.history().repositories();
    String title =
        "CI audit"
            + (repositories.size() == 1 && !source.published() ? " of " + repositories.get(0) : "");
    if (repositories.isEmpty()) {
      return new Document(title, headline(), List.of(), source.caveats());
    }
    return new Document(title, headline(), new Layout(), caveats());
  }

  /** The actions come first, and then the bill and the wait that they are measured against. */
  private final class Layout implements Document.Body {
    private final SpendingBlocks spending = new SpendingBlocks(audit, bill);
    private final ChangeBlocks changes = new ChangeBlocks(source.changes(), source.published());

    @Override
    public List<Block> plain() {
      List<Block> blocks = opening();
      addCards(
          blocks,
          (more, rest) -> new Block.Paragraph("And " + more + ", which every other format lists."));
      blocks.addAll(red());
      blocks.addAll(background());
      blocks.addAll(changes.blocks());
      blocks.add(checked());
      return blocks;
    }

    @Override
    public List<Block> folded() {
      List<Block> blocks = opening();
      addCards(blocks, Block.Details::new);
      blocks.addAll(red());
      blocks.add(new Block.Details("The bill and the wait today", background()));
      blocks.addAll(changes.blocks());
      blocks.add(checked());
      return blocks;
    }

    @Override
    public List<Block> illustrated() {
      List<Block> blocks = opening();
      if (!actions.isEmpty()) {
        blocks.add(new Block.Heading("What to change"));
      }
      addCards(blocks, Block.Details::new);
      blocks.add(new Block.Heading(spending.heading()));
      blocks.add(spending.chart());
      blocks.add(new Block.Details("As a table", List.of(spending.table(""))));
      spending.runners().ifPresent(blocks::add);
      wait.ifPresent(
          report ->
              blocks.addAll(
                  List.of(
                      new Block.Heading("The wait"),
                      new Block.Paragraph(report.sentence()),
                      report.timeline(),
                      report.criticalPath())));
      if (audit.red() != null) {
        blocks.add(new Block.Heading("The default branch"));
      }
      blocks.addAll(red());
      blocks.addAll(changes.blocks());
      blocks.add(checked());
      return blocks;
    }

    private List<Block> red() {
      RedShare red = audit.red();
      if (red == null) {
        return List.of();
      }
      Block sentence =
          new Block.Paragraph(
              "On the default branch, "
                  + Units.count(red.failed())
                  + " of "
                  + Units.count(red.runs(), "run")
                  + " failed ("
                  + Units.percent(red.share())
                  + ").");
      return red.causes().isEmpty()
          ? List.of(sentence)
          : List.of(
              sentence,
              Table.of(red.causes().stream().limit(MOST_RED_JOBS).toList())
                  .text(
                      "Job",
                      cause -> audit.history().show(cause.job().workflow(), cause.job().name()))
                  .count("Failures", cause -> cause.failures().size())
                  .count("Likely flakes", RedShare.Cause::likelyFlakes)
                  .text("Mostly in", RedShare.Cause::step)
                  .build("The jobs that turn it red"));
    }

    private Block checked() {
      Map<String, List<String>> byReason = new LinkedHashMap<>();
      audit
          .notChecked()
          .forEach(
              (kind, why) -> byReason.computeIfAbsent(why, unseen -> new ArrayList<>()).add(kind));
      return new Block.Paragraph(
          "Checked: "
              + String.join(", ", audit.checked())
              + "."
              + byReason.entrySet().stream()
                  .map(
                      each ->
                          " Not checked, since "
                              + each.getKey()
                              + ": "
                              + String.join(", ", each.getValue())
                              + ".")
                  .collect(joining()));
    }

    private List<Block> opening() {
      List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(basis()), figures()));
      blocks.addAll(new RepositoryBlocks(audit).blocks());
      return blocks;
    }

    /** Adds the first cards, and one block that stands for the others. */
    private void addCards(List<Block> blocks, BiFunction<String, List<Block>, Block> others) {
      ActionCards cards = new ActionCards(bill, audit.isBilled());
      List<Block> all =
          IntStream.range(0, actions.size())
              .<Block>mapToObj(i -> cards.card(i + 1, actions.get(i), source.madeUp()))
              .toList();
      blocks.addAll(all.subList(0, Math.min(Ranking.FIRST_SCREEN, all.size())));
      if (all.size() > Ranking.FIRST_SCREEN) {
        blocks.add(
            others.apply(
                Units.count(all.size() - Ranking.FIRST_SCREEN, "more action"),
                all.subList(Ranking.FIRST_SCREEN, all.size())));
      }
    }

    private List<Block> background() {
      List<Block> blocks = new ArrayList<>(List.of(spending.table(spending.heading())));
      spending.runners().ifPresent(blocks::add);
      wait.ifPresent(
          report ->
              blocks.addAll(
                  List.of(new Block.Paragraph(report.sentence()), report.criticalPath())));
      return blocks;
    }
  }

  private String headline() {
    if (audit.history().workflows().isEmpty()) {
      return "There are no imported jobs to audit. Name a repository with --repo, add them with `furlong import`, or try `furlong audit --example`.";
    }
    long firm = actions.stream().filter(AuditAction::isCertain).count();
    String answer;
    if (firm > 0) {
      answer =
          (firm < actions.size() ? firm + " of these " : "")
              + Units.count(actions.size(), "change")
              + " would "
              + gains()
              + "."
              + (audit.isBilled() && audit.total().month().signum() > 0 ? "" : " " + today());
    } else if (actions.isEmpty()) {
      answer =
          "Nothing to do: "
              + (audit.notChecked().isEmpty()
                  ? ""
                  : "in the "
                      + audit.checked().size()
                      + " kinds that could be checked, of "
                      + (audit.checked().size() + audit.notChecked().size())
                      + ", ")
              + "this history shows no waste worth a change"
              + (bill.isShort() ? ", though a longer one may. " : ". ")
              + today();
    } else {
      answer =
          "No saving is certain yet, but "
              + Units.count(actions.size(), "change")
              + (actions.size() == 1 ? " is" : " are")
              + " worth a look. "
              + today();
    }
    return (source.madeUp() ? "In this made-up example: " : "")
        + answer
        + bestBound()
        + new Intervals(audit).sentence(bill)
        + bill.unpricedWarning()
        + bill.shortWarning();
  }

  private String bestBound() {
    return actions.stream()
        // A red default branch is ranked by its share of the runs, and not by its saving.
        .filter(action -> action.basis() == ActionBasis.NEEDS_RACE && !action.kind().equals("red"))
        .findFirst()
        .map(
            action ->
                " The best upper bound is number "
                    + (actions.indexOf(action) + 1)
                    + ": "
                    + String.join(", ", new ActionCards(bill, audit.isBilled()).gains(action))
                    + ".")
        .orElse("");
  }

  /** Completes "these changes would". */
  private String gains() {
    Saving total = audit.total();
    List<String> gains = new ArrayList<>();
    if (total.month().signum() > 0) {
      gains.add(
          "save "
              + bill.money(total.month())
              + " of "
              + bill.money(audit.monthlyCost())
              + " a month");
    } else if (total.month().signum() < 0) {
      gains.add("cost " + bill.money(total.month().negate()) + " more a month");
    } else if (total.runnerSeconds() >= 60) {
      gains.add("save " + ActionCards.hours(total.runnerSeconds()) + " of runner time a month");
    }
    if (Math.abs(total.waitSeconds()) >= 60) {
      gains.add(
          (total.waitSeconds() > 0 ? "cut" : "lengthen")
              + " the total wait by "
              + ActionCards.hours(total.waitSeconds())
              + " a month"
              + contraryMedian(total.waitSeconds() > 0));
    }
    return gains.isEmpty() ? "cancel each other out" : String.join(", and ", gains);
  }

  /** A few long waits that end can lower the total while the usual wait grows, and the reverse. */
  private String contraryMedian(boolean totalFalls) {
    Wait after = audit.waitAfter();
    long rise =
        wait.isEmpty() || after == null
            ? 0
            : Math.round(after.medianSeconds()) - Math.round(wait.get().today().medianSeconds());
    return rise == 0 || (rise < 0) == totalFalls
        ? ""
        : ", though the median wait "
            + (totalFalls ? "rises" : "falls")
            + " by "
            + WaitReport.time((double) Math.abs(rise));
  }

  private String today() {
    Spend month = audit.costs().month();
    if (month.isUnpriced()) {
      return "No runner has a price, so the bill is unknown.";
    }
    return audit.isBilled() || month.listValue().signum() == 0
        ? "These jobs cost " + bill.money(audit.monthlyCost()) + " a month."
        : "Nothing is billed for what would be "
            + bill.money(month.listValue())
            + " a month at list price.";
  }

  private String basis() {
    List<String> leftOut = new ArrayList<>();
    if (actions.stream().anyMatch(action -> action.basis() == ActionBasis.NEEDS_RACE)) {
      leftOut.add("upper bounds");
    }
    if (actions.stream().anyMatch(action -> !action.losses().isEmpty())) {
      leftOut.add("actions that give something up");
    }
    return "This rests on "
        + bill.source()
        + "."
        + (actions.stream().anyMatch(action -> action.basis() == ActionBasis.REPLAYED)
            ? " A replayed saving comes from putting those runs through the edited workflows, with their recorded times."
            : "")
        + ((actions.size() < 2 || actions.stream().noneMatch(AuditAction::isCertain))
            ? ""
            : " The total counts no minute twice"
                + (leftOut.isEmpty()
                    ? "."
                    : ", and leaves out " + String.join(" and ", leftOut) + "."));
  }

  private Block figures() {
    Spend month = audit.costs().month();
    Saving total = audit.total();
    List<Figure> figures = new ArrayList<>();
    figures.add(
        new Figure(
            month.isUnpriced() ? "unknown" : bill.money(audit.monthlyCost()),
            "Bill a month",
            ActionCards.hours(month.seconds()) + " of runner time"));
    if (total.month().signum() > 0) {
      figures.add(
          new Figure(
              bill.money(total.month()),
              "Saving a month",
              Units.percent(total.month().doubleValue() / audit.monthlyCost().doubleValue())
                  + " of the bill"));
    } else if (total.runnerSeconds() >= 60) {
      figures.add(
          new Figure(
              ActionCards.hours(total.runnerSeconds()),
              "Saving a month",
              Units.percent(total.runnerSeconds() / month.seconds()) + " of the runner time"));
    }
    Wait after = audit.waitAfter();
    if (wait.isPresent() && after != null) {
      Wait today = wait.get().today();
      figures.add(waitFigure("Median wait", today.medianSeconds(), after.medianSeconds()));
      figures.add(waitFigure("One push in ten waits", today.p90Seconds(), after.p90Seconds()));
    }
    return new Block.Figures(figures);
  }

  private static Figure waitFigure(String name, double today, double after) {
    String then = WaitReport.time(after);
    return new Figure(
        WaitReport.time(today),
        name,
        then.equals(WaitReport.time(today)) ? "" : then + " after the changes");
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (source.madeUp()) {
      caveats.add(
          "This repository and its history are made up. For your own, run `furlong audit` in its checkout.");
    }
    caveats.addAll(source.caveats());
    caveats.addAll(bill.caveats());
    if (audit.history().workflows().stream().noneMatch(workflow -> !workflow.isInferred())
        && !audit.history().workflows().isEmpty()) {
      caveats.add(
          "No workflow file was read. Run this in the repository's checkout to get patches, to find missing caches, and to skip what is fixed already.");
    }
    if (audit.runsWithoutEvent() > 0) {
      caveats.add(
          "The event is unknown for "
              + Units.count(audit.runsWithoutEvent(), "run")
              + ", imported by 0.1.0 or from jobs alone. Those cannot show superseded, duplicate or scheduled runs, and any that is off the default branch counts as a pull request's. Run `furlong import` again to add their events.");
    }
    if (source.otherRepositories() > 0) {
      caveats.add("The ledger has other repositories too. Outside a checkout, all are audited.");
    }
    return caveats;
  }
}
