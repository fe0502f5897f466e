package furlong.audit.analysis;

import furlong.history.analysis.JobFamily;
import furlong.workflow.CalledScripts;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Matrix;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A matrix axis whose values count a job's shards, and the edits that change their number. */
record Shards(Job job, String axis, List<String> values) {
  private static final List<Tool> RUNNERS = Tool.all("shards");
  private static final Pattern PACKAGE_SCRIPT =
      Pattern.compile("(npm|pnpm|yarn)(?: run)? ([\\w:.-]+)");

  /** Empty unless the job's file spells out at least two. */
  static Optional<Shards> of(JobFamily family) {
    return family
        .definition()
        .map(Leg::job)
        .flatMap(
            job ->
                Matrix.plainAxes(job).entrySet().stream()
                    .filter(axis -> axis.getValue().size() > 1 && Matrix.countsUp(axis.getValue()))
                    .map(axis -> new Shards(job, axis.getKey(), axis.getValue()))
                    .findFirst());
  }

  int count() {
    return values.size();
  }

  /**
   * Sets the values, and their number wherever the job states it. There are no edits if nothing
   * does, since the tests would not be shared out anew.
   */
  Stream<Edit> resized(int count) {
    Yaml matrix = job.yaml().get("strategy").get("matrix");
    boolean fractions = values.get(0).contains("/");
    List<Edit> totals = new ArrayList<>();
    Matrix.plainAxes(job)
        .forEach(
            (other, only) -> {
              if (only.equals(List.of(Integer.toString(count())))) {
                totals.add(inMatrix(other, "[" + count + "]"));
              }
            });
    Pattern total =
        Pattern.compile("(matrix\\." + Pattern.quote(axis) + " *}} *(?:/|of) *)" + count() + "\\b");
    restate(
        job.yaml(),
        List.of("jobs", job.id()),
        text -> total.matcher(text).replaceAll("$1" + count),
        totals);
    boolean told =
        fractions
            || totals.stream().anyMatch(edit -> !edit.keys().contains("name"))
            || (matrix.entries().size() == 1
                && job.yaml().toString().contains("strategy.job-total"));
    int first = values.contains("0") ? 0 : 1;
    return !told || isGatheredByName() || matrix.has("include") || matrix.has("exclude")
        ? Stream.empty()
        : Stream.concat(
            totals.stream(),
            Stream.of(
                inMatrix(
                    axis,
                    IntStream.range(first, first + count)
                        .mapToObj(shard -> fractions ? shard + "/" + count : "" + shard)
                        .toList()
                        .toString())));
  }

  /**
   * Shards a job whose only work is a test runner that takes {@code --shard}. A new job reports
   * under the old name, so that a required check still covers every shard.
   */
  static Stream<Edit> introduced(Leg leg, int count) {
    Job job = leg.job();
    List<Step> work =
        leg.steps().stream()
            .filter(
                step ->
                    step.isWork()
                        || step.kinds().contains(StepKind.REPORT)
                        || step.content().contains("upload"))
            .toList();
    String gatherer = job.id() + "-shards";
    if (work.size() != 1
        || job.caller().isPresent()
        || job.file().jobs().containsKey(gatherer)
        || leg.name().contains(JobName.ANY)
        || Stream.of("strategy", "outputs", "concurrency", "defaults").anyMatch(job.yaml()::has)
        || work.get(0).yaml().has("working-directory")) {
      return Stream.empty();
    }
    String command = work.get(0).yaml().get("run").text().strip();
    Matcher script = PACKAGE_SCRIPT.matcher(command);
    String called =
        script.matches()
            ? CalledScripts.packageScript(script.group(2), job.graph().workflows())
            : "";
    String runner = called.isEmpty() ? command : called;
    if (runner.contains("\n")
        || RUNNERS.stream()
            .noneMatch(
                tool ->
                    tool.command().matcher(runner).find() && tool.isWantedBy(work.get(0), leg))) {
      return Stream.empty();
    }
    Map<String, Object> check = new LinkedHashMap<>();
    check.put("name", Edit.spelt(leg.name()));
    check.put("needs", job.id());
    check.put("if", "always() && needs." + job.id() + ".result != 'skipped'");
    check.put("runs-on", "ubuntu-latest");
    check.put("steps", "[{ if: needs." + job.id() + ".result != 'success', run: exit 1 }]");
    return Stream.of(
        Edit.set(job, "name", Edit.spelt(leg.name() + " shard"), "runs-on"),
        Edit.set(
            job,
            "strategy",
            Map.of(
                "matrix",
                Map.of("shard", IntStream.rangeClosed(1, count).boxed().toList().toString())),
            "runs-on"),
        Edit.set(
            job.file(),
            List.of(
                "jobs",
                job.id(),
                "steps",
                Integer.toString(job.yaml().get("steps").items().indexOf(work.get(0).yaml())),
                "run"),
            command
                + (!called.isEmpty() && command.startsWith("npm") ? " --" : "")
                + " --shard=${{ matrix.shard }}/${{ strategy.job-total }}",
            ""),
        Edit.set(job.file(), List.of("jobs", gatherer), check, job.id()));
  }

  /** A job that downloads the shards' artifacts one by one would miss those of new shards. */
  private boolean isGatheredByName() {
    return Artifacts.mentions(job, "upload-artifact")
        && job.graph().jobs().stream()
            .filter(other -> other.waitsFor(job))
            .flatMap(Job::runnerLegs)
            .flatMap(leg -> leg.steps().stream())
            .anyMatch(step -> step.downloadsArtifacts() && step.yaml().get("with").has("name"));
  }

  private Edit inMatrix(String key, String value) {
    return Edit.set(job.file(), List.of("jobs", job.id(), "strategy", "matrix", key), value, "");
  }

  /** Adds an edit for each text under a value that the change alters. */
  private void restate(
      Yaml value, List<String> keys, UnaryOperator<String> change, List<Edit> edits) {
    BiConsumer<String, Yaml> descend =
        (key, inner) ->
            restate(inner, Stream.concat(keys.stream(), Stream.of(key)).toList(), change, edits);
    value.entries().forEach(descend);
    for (int i = 0; value instanceof Yaml.Sequence && i < value.items().size(); i++) {
      descend.accept(Integer.toString(i), value.items().get(i));
    }
    if (!change.apply(value.text()).equals(value.text())) {
      edits.add(Edit.set(job.file(), keys, change.apply(value.text()), ""));
    }
  }
}
