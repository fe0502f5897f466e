package furlong.benchmarks;

import furlong.audit.WorkflowPatcher;
import furlong.audit.analysis.Fix;
import furlong.git.TextDiff;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.workflow.CheckoutWorkflows;
import furlong.workflow.WorkflowOutline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * Makes every edit that an audit could offer for real workflows. git applies it, actionlint checks
 * it, and the YAML library's own loader, which the patcher does not use, says what has changed.
 */
final class PatchFigures {
  private final Cli user;
  private final List<String> faults = new ArrayList<>();
  private final Map<String, int[]> counts = new TreeMap<>();

  private PatchFigures(Cli user) {
    this.user = user;
  }

  /**
   * The directory has a clone at {@code OWNER/NAME} for each row of its {@code workflows.tsv}. All
   * of a clone's workflows are patched.
   */
  static void measure(Path clones, Path scratch, Scorecard card)
      throws IOException, InterruptedException {
    PatchFigures figures = new PatchFigures(new Cli(scratch.resolve("patches")));
    List<String[]> rows =
        Files.readAllLines(clones.resolve("workflows.tsv")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> line.split("\t", -1))
            .toList();
    figures.user.git("init", "--quiet");
    for (String[] row : rows) {
      // actionlint reads the workflows and actions that one calls.
      Disk.remove(figures.user.path(".github"));
      FileUtils.copyDirectory(
          clones.resolve(row[0]).resolve(".github").toFile(),
          figures.user.path(".github").toFile());
      CheckoutWorkflows checkout =
          CheckoutWorkflows.at(clones.resolve(row[0]), figures.faults::add);
      for (WorkflowOutline outline : checkout.outlines()) {
        figures.patch(row[0], outline, new WorkflowPatcher(checkout));
      }
    }
    figures.counts.forEach(
        (kind, count) ->
            card.note("%s: %d patches offered, %d declined", kind, count[0], count[1]));
    figures.faults.forEach(fault -> card.note("%s", fault));
    card.atMost("faulty patches, for " + rows.size() + " repositories", figures.faults.size(), 0);
  }

  /**
   * Each kind of edit is made to all the jobs that take it at once, which saves starting
   * actionlint.
   */
  private void patch(String repository, WorkflowOutline file, WorkflowPatcher patcher)
      throws IOException, InterruptedException {
    String path = file.path();
    boolean checks = file.events().contains("pull_request");
    List<WorkflowOutline.Job> jobs = file.jobs().stream().filter(job -> !job.calls()).toList();
    List<Stream<? extends Fix>> kinds =
        List.of(
            Stream.of(new Fix.CancelSuperseded(path))
                .filter(fix -> checks && !file.cancelsInProgress()),
            Stream.of(new Fix.NarrowPush(path, List.of("main")))
                .filter(fix -> checks && file.pushesEveryBranch()),
            jobs.stream()
                .filter(job -> job.timeout().matches("\\d*"))
                .map(job -> new Fix.SetTimeout(path, job.id(), 17)),
            jobs.stream()
                .filter(job -> job.runsOn().matches("ubuntu-(latest|[\\d.]+)"))
                .map(job -> new Fix.SetRunner(path, job.id(), List.of("ubuntu-slim"))),
            jobs.stream()
                .filter(job -> !job.uncached().isEmpty())
                .map(job -> new Fix.EnableCache(path, job.id())));
    for (Stream<? extends Fix> kind : kinds) {
      List<Fix> offered = new ArrayList<>();
      for (Fix fix : kind.toList()) {
        boolean safe = patcher.apply(List.of(fix)).isPresent();
        counts.computeIfAbsent(fix.getClass().getSimpleName(), name -> new int[2])[safe ? 0 : 1]++;
        if (safe) {
          offered.add(fix);
        } else {
          System.err.println("Declined: " + repository + " " + fix);
        }
      }
      if (!offered.isEmpty()) {
        check(
            repository + " " + offered.get(0),
            offered,
            patcher.apply(offered).orElseThrow().get(path));
      }
    }
  }

  private void check(String what, List<Fix> fixes, WorkflowPatcher.Edited edited)
      throws IOException, InterruptedException {
    String path = fixes.get(0).path();
    OutputStream none = OutputStream.nullOutputStream();
    List<String> known = findings(path);
    byte[] diff =
        TextDiff.between(
            Map.of(path, edited.before()),
            Map.of(path, edited.after()),
            user.environment(none, none));
    user.write("edit.patch", new String(diff, StandardCharsets.UTF_8));
    if (user.exec("git", "apply", "edit.patch").code() != 0) {
      faults.add(what + ": does not apply");
    }
    List<String> added = new ArrayList<>(findings(path));
    known.forEach(added::remove);
    added.forEach(finding -> faults.add(what + ": " + finding));
    Set<String> changed = new HashSet<>();
    differences("", load(edited.before()), load(user.read(path)), changed);
    changed.stream()
        .filter(place -> fixes.stream().noneMatch(fix -> place.matches(own(fix))))
        .forEach(place -> faults.add(what + ": also changes " + place));
    if (changed.size() < fixes.size()
        || !comments(edited.before()).equals(comments(user.read(path)))) {
      faults.add(what + ": misses an edit, or loses a comment");
    }
    user.write(path, edited.before());
  }

  /** The places in the parsed file that an edit may change. */
  private static String own(Fix fix) {
    if (fix instanceof Fix.SetTimeout timeout) {
      return "/jobs/" + timeout.job() + "/timeout-minutes";
    } else if (fix instanceof Fix.SetRunner runner) {
      return "/jobs/" + runner.job() + "/runs-on(/0)?";
    } else if (fix instanceof Fix.EnableCache cache) {
      return "/jobs/" + cache.job() + "/steps/\\d+/with(/(bundler-)?cache(-dependency-path)?)?";
    }
    return fix instanceof Fix.NarrowPush
        ? "/on(/push(/(branches|tags).*)?)?"
        : "/concurrency(/cancel-in-progress)?";
  }

  private static void differences(String place, Object before, Object after, Set<String> found) {
    if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> now) {
      Stream.concat(old.keySet().stream(), now.keySet().stream())
          .forEach(key -> differences(place + "/" + key, old.get(key), now.get(key), found));
    } else if (before instanceof List<?> old
        && after instanceof List<?> now
        && old.size() == now.size()) {
      for (int i = 0; i < old.size(); i++) {
        differences(place + "/" + i, old.get(i), now.get(i), found);
      }
    } else if (!Objects.equals(before, after)) {
      found.add(place);
    }
  }

  private List<String> findings(String path) {
    return user.exec("actionlint", "-oneline", "-shellcheck=", "-pyflakes=", path)
        .out()
        .lines()
        .map(line -> line.replaceAll("\\d+", "N"))
        .toList();
  }

  private static List<String> comments(String text) {
    return text.lines()
        .filter(line -> line.contains("#"))
        .map(line -> line.substring(line.indexOf('#')))
        .toList();
  }

  private static Object load(String text) {
    return new Load(LoadSettings.builder().setMaxAliasesForCollections(1000).build())
        .loadFromString(text);
  }
}
