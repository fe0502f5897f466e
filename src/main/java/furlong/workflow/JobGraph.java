package furlong.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.BadInputException;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that one run of a workflow has, with each matrix expanded and each called workflow read.
 *
 * <pre>
 * jobs:                                  Job build
 *   build: {runs-on: x}                    Leg "build"
 *   test:                                Job test, which needs build
 *     needs: build                         Leg "test (17)", which calls
 *     strategy: {matrix: {java: [17]}}       Job unit
 *     uses: ./.github/workflows/t.yml          Leg "test (17) / unit"
 * </pre>
 *
 * What the scope does not tell stays open: a condition may hold, and a matrix that the run itself
 * makes is one leg that stands for all.
 */
public final class JobGraph {
  /** GitHub's own limit. */
  private static final int MOST_LEVELS = 10;

  private static final int MOST_LEGS = 10_000;
  private static final Pattern HASH_OR_NUMBER = Pattern.compile("\\b[0-9a-f]{7,40}\\b|\\d+");

  private final Workflows workflows;
  private final WorkflowFile file;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Job> top;
  private final Map<String, Job> topById = new HashMap<>();
  private int legCount;

  /**
   * Where a job that GitHub lists belongs.
   *
   * @param exact false if the job has no such leg today, so that this is only one of its siblings
   */
  public record Place(Leg leg, boolean exact) {}

  private record Fit(Leg leg, int score, boolean exact) {}

  public JobGraph(Workflows workflows, WorkflowFile file, Scope event) {
    this.workflows = workflows;
    this.file = file;
    this.top = expand(file, event, null, 0);
    top.forEach(job -> topById.put(job.id(), job));
  }

  public Workflows workflows() {
    return workflows;
  }

  public WorkflowFile file() {
    return file;
  }

  /**
   * Every job at any depth, each after those that it needs, and a caller before those that it
   * calls.
   */
  public List<Job> jobs() {
    return jobs;
  }

  /** The workflow's own jobs, in the same order. */
  public List<Job> top() {
    return top;
  }

  /** One of the workflow's own jobs. */
  public Optional<Job> job(String id) {
    return Optional.ofNullable(topById.get(id));
  }

  /** The legs that take a runner, and those that call a workflow which is not at hand. */
  public Stream<Leg> legs() {
    return jobs.stream().flatMap(job -> job.legs().stream()).filter(leg -> leg.called().isEmpty());
  }

  /**
   * The legs that a job of this name on these labels can be. There are several where the legs of
   * one matrix share a name, and none where it fits two jobs equally well.
   */
  public List<Place> find(String shown, List<String> labels) {
    List<Fit> fits = find(top, shown, labels);
    int best = fits.stream().mapToInt(Fit::score).max().orElse(0);
    fits.removeIf(fit -> fit.score() < best);
    return fits.stream().map(fit -> fit.leg().job().path()).distinct().count() > 1
        ? List.of()
        : fits.stream().map(fit -> new Place(fit.leg(), fit.exact())).toList();
  }

  private static List<Fit> find(List<Job> jobs, String shown, List<String> labels) {
    List<Fit> fits = new ArrayList<>();
    for (Job job : jobs) {
      for (Leg leg : job.legs()) {
        if (!job.yaml().has("uses")) {
          fit(leg, shown, labels).ifPresent(fits::add);
        }
        for (int at = shown.indexOf(JobName.CALLS);
            at > 0 && job.yaml().has("uses");
            at = shown.indexOf(JobName.CALLS, at + 1)) {
          Fit caller = fit(leg, shown.substring(0, at), List.of()).orElse(null);
          if (caller != null && leg.called().isEmpty()) {
            fits.add(caller);
          } else if (caller != null) {
            find(leg.called(), shown.substring(at + JobName.CALLS.length()), labels)
                .forEach(
                    inner ->
                        fits.add(
                            new Fit(
                                inner.leg(),
                                caller.score() + inner.score(),
                                caller.exact() && inner.exact())));
          }
        }
      }
    }
    return fits;
  }

  /**
   * The name that spells out most wins, then a leg that exists today, then the runner, and then a
   * value of the same shape, as v1.2 is for v1.3.
   */
  private static Optional<Fit> fit(Leg leg, String shown, List<String> labels) {
    int exact = best(leg.ownNames(), shown);
    int spelt = exact >= 0 ? exact : best(leg.job().formerNames(), shown);
    return spelt < 0
        ? Optional.empty()
        : Optional.of(
            new Fit(
                leg,
                8 * spelt
                    + (exact >= 0 ? 4 : 0)
                    + (leg.runsOn().isAmong(labels) ? 2 : 0)
                    + (exact < 0 && shape(leg.ownNames().get(0)).equals(shape(shown)) ? 1 : 0),
                exact >= 0));
  }

  private static String shape(String name) {
    return HASH_OR_NUMBER.matcher(name).replaceAll(found -> found.group().length() < 7 ? "0" : "#");
  }

  private static int best(List<String> patterns, String shown) {
    int best = -1;
    for (String pattern : patterns) {
      best = Math.max(best, JobName.fit(pattern, shown));
    }
    return best;
  }

  private List<Job> expand(WorkflowFile source, Scope scope, @Nullable Leg caller, int level) {
    if (level > MOST_LEVELS) {
      throw new BadInputException(
          source.path()
              + ": workflows call each other more than "
              + MOST_LEVELS
              + " deep; look for a loop");
    }
    Map<String, Job> byId = new LinkedHashMap<>();
    for (String id : source.order()) {
      Yaml yaml = source.root().get("jobs").get(id);
      Job job =
          new Job(
              this,
              jobs.size(),
              source,
              id,
              caller,
              source.needs(yaml).stream().map(need -> requireNonNull(byId.get(need))).toList(),
              scope);
      byId.put(id, job);
      jobs.add(job);
      legCount += job.legs().size();
      if (legCount > MOST_LEGS) {
        throw new BadInputException(
            job.where() + ": the workflow is past the limit of 10,000 legs; split it");
      }
      WorkflowFile called = workflows.calledBy(yaml).orElse(null);
      if (called == null) {
        continue;
      }
      for (Leg leg : job.legs()) {
        JsonNode inputs =
            WorkflowInputs.ofCall(called.declared("inputs"), yaml.get("with"), leg.scope());
        leg.call(expand(called, scope.with("inputs", PartialValue.of(inputs)), leg, level + 1));
      }
    }
    return List.copyOf(byId.values());
  }
}
