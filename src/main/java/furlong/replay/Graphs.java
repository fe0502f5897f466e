package furlong.replay;

import static java.util.stream.Collectors.groupingBy;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.workflow.Event;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.expression.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Expands workflows under events, and finds the past jobs in what comes of it. Thousands of events
 * differ only in ways that no condition asks about, and they share one graph.
 */
final class Graphs {
  /** These keys say nothing of which jobs and steps run. */
  private static final Set<String> NOT_DECIDING =
      Set.of("run", "group", "cancel-in-progress", "concurrency");

  private final Map<Workflows, Map<WorkflowFile, Shapes>> shapes = new HashMap<>();
  private final Map<List<String>, Questions> questions = new HashMap<>();
  private final Map<JobGraph, Map<JobSeries, List<JobGraph.Place>>> places = new HashMap<>();
  private final Map<JobGraph, Map<Leg, List<JobSeries>>> series = new HashMap<>();
  private final Map<String, List<PastWorkflow>> workflowsByPath;

  private record Kind(
      String name, String activity, String ref, boolean tag, boolean fork, String base) {}

  /**
   * The expressions of a workflow that read the event, and their answers for each kind of event.
   */
  private record Questions(List<Template> templates, Map<Kind, List<String>> answers) {}

  private record Shapes(Questions questions, Map<List<String>, JobGraph> graphs) {}

  Graphs(History history) {
    workflowsByPath =
        history.workflows().stream()
            .collect(groupingBy(workflow -> workflow.graph().file().path()));
  }

  JobGraph of(Workflows files, WorkflowFile file, Event event) {
    Shapes known =
        shapes
            .computeIfAbsent(files, unseen -> new HashMap<>())
            .computeIfAbsent(file, unseen -> new Shapes(questionsOf(files, file), new HashMap<>()));
    List<String> answers =
        known.questions().templates().isEmpty()
            ? List.of()
            : known
                .questions()
                .answers()
                .computeIfAbsent(
                    new Kind(
                        event.name(),
                        event.activity(),
                        event.ref(),
                        event.tag(),
                        event.fork(),
                        event.base()),
                    unseen -> answer(known.questions(), event));
    return known
        .graphs()
        .computeIfAbsent(answers, unseen -> new JobGraph(files, file, event.scope()));
  }

  /** Frees the graphs of an edit that will not be replayed again. */
  void forget(Workflows files) {
    shapes.remove(files);
  }

  List<JobGraph.Place> placesOf(JobSeries job, JobGraph graph) {
    return places
        .computeIfAbsent(graph, unseen -> new HashMap<>())
        .computeIfAbsent(job, unseen -> job.placesIn(graph));
  }

  /**
   * The series that tells most about a leg of today's files: its own with the most runs, or else
   * that of a leg which its job once had.
   */
  Optional<JobSeries> historyOf(Leg leg) {
    return series
        .computeIfAbsent(leg.job().graph(), this::index)
        .getOrDefault(leg, List.of())
        .stream()
        .filter(each -> each.meanSuccessSeconds() > 0)
        .max(
            Comparator.comparing(
                    (JobSeries each) -> placesOf(each, leg.job().graph()).get(0).exact())
                .thenComparing(each -> each.jobs().size()));
  }

  /** The imported workflows that one of today's files stands for. */
  List<PastWorkflow> workflowsAt(String path) {
    return workflowsByPath.getOrDefault(path, List.of());
  }

  private Map<Leg, List<JobSeries>> index(JobGraph graph) {
    Map<Leg, List<JobSeries>> byLeg = new HashMap<>();
    for (PastWorkflow workflow : workflowsAt(graph.file().path())) {
      for (JobSeries each : workflow.series()) {
        placesOf(each, graph)
            .forEach(
                place -> byLeg.computeIfAbsent(place.leg(), unseen -> new ArrayList<>()).add(each));
      }
    }
    return byLeg;
  }

  private Questions questionsOf(Workflows files, WorkflowFile file) {
    Map<String, Template> found = new LinkedHashMap<>();
    for (WorkflowFile each : files.withCalled(file)) {
      each.root()
          .get("jobs")
          .visit(
              "",
              (key, scalar) -> {
                if (!NOT_DECIDING.contains(key)
                    && (scalar.text().contains("github") || scalar.text().contains("inputs"))) {
                  Template template = Template.parse(key, scalar.text());
                  if (template.hasExpressions()) {
                    found.put(scalar.text(), template);
                  }
                }
              });
    }
    return questions.computeIfAbsent(
        List.copyOf(found.keySet()),
        unseen -> new Questions(List.copyOf(found.values()), new HashMap<>()));
  }

  /** A value that merely repeats the branch's name decides nothing. */
  private static List<String> answer(Questions questions, Event event) {
    Scope scope = event.scope();
    List<String> answers = new ArrayList<>(List.of(event.name()));
    boolean topic = !event.ref().isEmpty() && !event.ref().equals(event.defaultBranch());
    for (Template template : questions.templates()) {
      String answer = template.settle(scope.settled(), false).text();
      answers.add(topic ? answer.replace(event.head(), "*").replace(event.ref(), "*") : answer);
    }
    return answers;
  }
}
