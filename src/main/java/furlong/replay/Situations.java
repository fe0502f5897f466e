package furlong.replay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.History;
import furlong.history.analysis.PastWorkflow;
import furlong.model.RepositoryRules;
import furlong.workflow.Certainty;
import furlong.workflow.Concurrency;
import furlong.workflow.Event;
import furlong.workflow.JobGraph;
import furlong.workflow.JobName;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.expression.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Finds the losses of an edit from the files alone, in each {@link Situation}. */
final class Situations {
  private final History history;
  private final Workflows edited;
  private final Difference difference;
  private final Graphs graphs;
  private final PastLosses losses;
  private final Notes notes;
  private final Set<Mapping> judged = new HashSet<>();

  /** A run that a situation starts. */
  private record Started(Event event, JobGraph graph, Certainty certainty) {}

  /** One holder of a concurrency group. */
  private record Holder(Situation situation, Started run, Concurrency group) {
    /** Runs in one lane may replace each other: they are the same work for the same branch. */
    List<Object> lane() {
      Event event = run.event();
      return List.of(
          event.name(),
          event.head(),
          event.bringsCode(),
          group.leg() == null ? "" : group.leg().name());
    }

    String path() {
      return run.graph().file().path();
    }
  }

  Situations(Pass pass, Difference difference) {
    this.history = pass.history();
    this.edited = pass.change().files();
    this.difference = difference;
    this.graphs = pass.graphs();
    this.losses = pass.losses();
    this.notes = pass.notes();
  }

  void check(String defaultBranch) {
    List<WorkflowFile> files =
        Stream.concat(history.checkout().workflows().files().stream(), difference.after.stream())
            .toList();
    List<Holder> oldHolders = new ArrayList<>();
    List<Holder> holders = new ArrayList<>();
    for (Situation situation : Situation.all(history, defaultBranch, files)) {
      List<Started> before = started(situation, history.files());
      List<Started> after = started(situation, edited);
      boolean keepsWork = work(situation, before, after);
      if (situation.waitsForChecks()) {
        checks(situation, before, after, keepsWork);
      }
      oldHolders.addAll(holders(situation, before));
      holders.addAll(holders(situation, after));
    }
    Set<Object> known = conflicts(oldHolders).keySet();
    conflicts(holders)
        .forEach(
            (pair, cause) -> {
              if (!known.contains(pair)) {
                losses.note(Loss.Kind.WRONGLY_CANCELLED, cause, null, () -> cause);
              }
            });
  }

  /** Inferred files know too little of their triggers and jobs to be judged. */
  private List<Started> started(Situation situation, Workflows files) {
    List<Started> started = new ArrayList<>();
    for (Event event : situation.events()) {
      for (WorkflowFile file : files.files()) {
        Certainty certainty =
            !file.path().startsWith(PastWorkflow.INFERRED)
                ? event.starts(file, Optional::empty)
                : Certainty.NO;
        if (certainty != Certainty.NO) {
          started.add(new Started(event, graphs.of(files, file, event), certainty));
        }
      }
    }
    return started;
  }

  /** Notes the tests and the publishing that would stop, and tells whether all the work goes on. */
  private boolean work(Situation situation, List<Started> before, List<Started> after) {
    Map<String, String> lost = new LinkedHashMap<>();
    Set<String> kept = new HashSet<>();
    Map<List<Object>, String> surelyDone = new LinkedHashMap<>();
    Set<List<Object>> stillDone = new HashSet<>();
    for (Event event : situation.events()) {
      Mapping mapping =
          difference.mapping(
              difference.after.stream()
                  .filter(
                      file ->
                          after.stream()
                              .anyMatch(
                                  run -> run.event().equals(event) && run.graph().file() == file))
                  .toList(),
              event);
      if (judged.add(mapping)) {
        mapping.after.stream()
            .flatMap(JobGraph::legs)
            .filter(leg -> leg.job().runs() != Certainty.NO)
            .forEach(leg -> new LegChecks(leg, mapping, losses, notes).check());
      }
      for (JobGraph graph : mapping.before) {
        boolean ran =
            before.stream().anyMatch(run -> run.event().equals(event) && run.graph() == graph);
        graph
            .legs()
            .forEach(
                old -> {
                  List<Leg> next =
                      mapping.successorsOf(old).stream()
                          .filter(leg -> leg.job().runs() != Certainty.NO)
                          .toList();
                  List<Step> steps = mapping.lostWork(old);
                  if (steps.isEmpty()
                      && (!next.isEmpty()
                          || (mapping.successorsOf(old).isEmpty()
                              && old.steps().stream().anyMatch(Step::isWork)))) {
                    kept.add(old.key());
                    if (next.isEmpty() || isSure(after, event, next.get(0).job().graph())) {
                      old.steps().forEach(step -> stillDone.add(meaning(step, old, event)));
                    }
                  }
                  if (ran && old.job().runs() != Certainty.NO) {
                    publishing(situation, event, old, next, mapping);
                    if (old.role() != JobRole.PLUMBING
                        && old.steps().stream().anyMatch(Step::isWork)) {
                      old.steps().stream()
                          .filter(step -> step.isWork() && isSure(before, event, graph))
                          .forEach(
                              step ->
                                  surelyDone.putIfAbsent(
                                      meaning(step, old, event),
                                      Notes.of(old)
                                          + " may no longer run the step "
                                          + Notes.of(step)
                                          + " as it does on "
                                          + situation.words()));
                      lost.putIfAbsent(
                          old.key(),
                          Notes.of(old)
                              + (next.isEmpty() || steps.isEmpty()
                                  ? " would not run on " + situation.words()
                                  : " no longer runs the step " + Notes.of(steps.get(0))));
                    }
                  }
                });
      }
    }
    lost.keySet().removeAll(kept);
    boolean keepsWork = lost.isEmpty();
    // A leg that goes on under another event, or under a new path filter, may do less there.
    surelyDone.forEach(
        (step, cause) -> {
          if (!stillDone.contains(step)) {
            lost.putIfAbsent(step.get(0).toString(), cause);
          }
        });
    if (situation.events().get(0).bringsCode() && !situation.words().equals("workflow_dispatch")) {
      lost.forEach((key, cause) -> losses.note(Loss.Kind.UNTESTED, key, null, () -> cause));
    }
    return keepsWork;
  }

  private static boolean isSure(List<Started> runs, Event event, JobGraph graph) {
    return runs.stream()
        .anyMatch(
            run ->
                run.event().equals(event)
                    && run.graph() == graph
                    && run.certainty() == Certainty.YES);
  }

  /** A step of a leg, with all that the event's name decides of it. */
  private static List<Object> meaning(Step step, Leg leg, Event event) {
    List<Object> meaning = new ArrayList<>(List.of(leg.key(), step.yaml()));
    Stream.of(
            step.yaml().get("run"),
            step.yaml().get("with"),
            step.yaml().get("env"),
            leg.job().yaml().get("env"),
            leg.job().file().root().get("env"))
        .forEach(
            part ->
                part.visit(
                    "",
                    (key, scalar) -> {
                      if (scalar.text().matches("(?s).*event_name *[=!]=.*")
                          && !scalar.text().matches("(?s).*(sha|ref|number)\\b.*")) {
                        meaning.add(
                            Template.parse(key, scalar.text())
                                .text(leg.scope().with(event.scope()), JobName.ANY));
                      }
                    }));
    return meaning;
  }

  private void publishing(
      Situation situation, Event event, Leg old, List<Leg> next, Mapping mapping) {
    String why = old.publishes().orElse(null);
    if (why == null) {
      return;
    }
    List<Leg> publishers =
        (next.isEmpty()
                ? mapping.after.stream()
                    .flatMap(JobGraph::legs)
                    .filter(
                        leg -> leg.job().runs() != Certainty.NO && mapping.sourceOf(leg) == null)
                : next.stream())
            .filter(
                leg ->
                    leg.publishes().isPresent()
                        && (hasPublishingStep(leg) || !hasPublishingStep(old))
                        && (!leg.job().yaml().has("environment")
                            || leg.steps().stream().anyMatch(Step::isWork)
                            || hasPublishingStep(leg)
                            || old.steps().stream().noneMatch(Step::isWork)))
            .toList();
    if (publishers.isEmpty()) {
      losses.note(
          Loss.Kind.PUBLISHING_STOPPED,
          why,
          null,
          () -> why + ", and would not run on " + situation.words());
    } else if (!event.wouldCancel(old) && publishers.stream().anyMatch(event::wouldCancel)) {
      losses.note(Loss.Kind.PUBLISHING_STOPPED, why, null, () -> why + ", so its runs must finish");
    }
  }

  private static boolean hasPublishingStep(Leg leg) {
    return leg.steps().stream().anyMatch(step -> step.kinds().contains(StepKind.PUBLISH));
  }

  /** Where it is known which checks are required, another name for the same work loses nothing. */
  private void checks(
      Situation situation, List<Started> before, List<Started> after, boolean keepsWork) {
    Map<String, Certainty> reported = reported(after);
    RepositoryRules rules = history.rules();
    reported(before)
        .forEach(
            (name, certainty) -> {
              Certainty now =
                  reported.containsKey(name)
                      ? reported.get(name)
                      : reported.entrySet().stream()
                          .filter(
                              open ->
                                  open.getKey().contains(JobName.ANY)
                                      && JobName.fit(open.getKey(), name) > 0)
                          .map(Map.Entry::getValue)
                          .findFirst()
                          .orElse(Certainty.NO);
              List<String> required =
                  rules == null
                      ? List.of()
                      : rules.requiredChecks().stream()
                          .filter(check -> JobName.fit(name, check) >= 0)
                          .toList();
              if (now.compareTo(certainty) < 0
                  && (rules == null
                      || !required.isEmpty()
                      || (!keepsWork && now == Certainty.NO))) {
                required.forEach(losses::noteRequired);
                losses.note(
                    Loss.Kind.CHECK_GONE,
                    name,
                    null,
                    () ->
                        (required.isEmpty() ? "The check " : "The required check ")
                            + name.replace(JobName.ANY, "*")
                            + " would not report on "
                            + situation.words()
                            + (now == Certainty.MAYBE ? " that its path filter stops" : ""));
              }
            });
  }

  /**
   * A job that its condition skips still reports, but without its legs or the jobs that it calls.
   */
  private static Map<String, Certainty> reported(List<Started> runs) {
    Map<String, Certainty> names = new LinkedHashMap<>();
    for (Started run : runs) {
      run.graph()
          .legs()
          .filter(
              leg ->
                  leg.job().runs() != Certainty.NO
                      || (leg.allValues().isEmpty()
                          && leg.job()
                              .caller()
                              .filter(caller -> caller.job().runs() == Certainty.NO)
                              .isEmpty()))
          .forEach(
              leg ->
                  names.merge(
                      leg.name(),
                      run.certainty(),
                      BinaryOperator.maxBy(Comparator.naturalOrder())));
    }
    return names;
  }

  private static List<Holder> holders(Situation situation, List<Started> runs) {
    return runs.stream()
        .flatMap(
            run ->
                Concurrency.rulesOf(run.graph()).stream()
                    .map(
                        rule ->
                            new Holder(
                                situation,
                                run,
                                rule.forRun(run.event().scopeOfRun(run.graph().file())))))
        .toList();
  }

  /** Each pair of different lanes that share a group, with what comes of that. */
  private static Map<Object, String> conflicts(List<Holder> holders) {
    Map<Object, String> conflicts = new LinkedHashMap<>();
    for (List<Holder> sharing :
        holders.stream()
            .collect(groupingBy(holder -> holder.group().group(), LinkedHashMap::new, toList()))
            .values()) {
      for (int i = 0; i < sharing.size(); i++) {
        for (Holder other : sharing.subList(0, i)) {
          Holder one = sharing.get(i);
          boolean sameFile = one.path().equals(other.path());
          boolean deadlock =
              one.run().equals(other.run())
                  && one.group().leg() != null
                  && other.group().covers(one.group().leg());
          boolean cancels = one.group().cancels() || other.group().cancels();
          if (deadlock || !sameFile || !one.lane().equals(other.lane())) {
            conflicts.putIfAbsent(
                List.of(
                    sameFile ? Set.of() : Set.of(one.path(), other.path()),
                    new HashSet<>(List.of(one.lane(), other.lane())),
                    cancels),
                deadlock
                    ? one.group().where()
                        + " waits for the group that its own run holds ("
                        + other.group().where()
                        + "), which GitHub cancels as a deadlock"
                    : other.group().where()
                        + ": the run on "
                        + describe(other)
                        + " shares its group with "
                        + (sameFile ? "the run" : "that of " + Notes.file(one.path()))
                        + " on "
                        + describe(one));
          }
        }
      }
    }
    return conflicts;
  }

  private static String describe(Holder holder) {
    return holder.situation().words()
        + (holder.situation().events().size() > 1 ? " (" + holder.run().event().name() + ")" : "");
  }
}
