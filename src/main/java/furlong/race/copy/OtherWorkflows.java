package furlong.race.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.batch.plan.UserWorkflow;
import furlong.git.Snapshot;
import furlong.github.GitData;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.workflow.FilterPatterns;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The repository's other workflows. Those that a push starts are deleted from the throwaway
 * branches; but some triggers are read from the default branch, where a race changes nothing.
 */
public final class OtherWorkflows {
  private static final Pattern DANGEROUS = Pattern.compile("\\b(workflow_run|create|delete)\\b");

  /** Events that an installed app may raise when it sees a push. */
  private static final List<String> THROUGH_APPS = List.of("check_run", "check_suite", "status");

  private OtherWorkflows() {}

  /** The workflow files of a branch on GitHub, by path. */
  public static Map<String, byte[]> workflowsOn(GitData git, String branch)
      throws IOException, InterruptedException {
    Supplier<BadInputException> unreadable =
        () ->
            new BadInputException(
                "cannot read the default branch, "
                    + branch
                    + ", to see which workflows a race would start; check that the token may read contents");
    String tree =
        git.commit(git.head(branch).orElseThrow(unreadable)).orElseThrow(unreadable).tree();
    Map<String, byte[]> files = new TreeMap<>();
    for (Map.Entry<String, GitData.Listed> file : git.files(tree).entrySet()) {
      if (Snapshot.isWorkflow(file.getKey())) {
        files.put(file.getKey(), git.blob(file.getValue().sha()));
      }
    }
    return files;
  }

  /**
   * Refuses if a race on these branches would start any of these workflows.
   *
   * @param place words for where the files are, such as "on main"
   * @return warnings of what may start through an app
   */
  public static List<String> check(
      Map<String, byte[]> files, String place, Collection<UserWorkflow.Branch> branches) {
    Problems problems = new Problems();
    List<String> warnings = new ArrayList<>();
    files.forEach(
        (path, bytes) -> {
          WorkflowFile file;
          try {
            file = new WorkflowFile(path, YamlReader.read(path, bytes));
          } catch (BadInputException e) {
            if (DANGEROUS.matcher(new String(bytes, UTF_8)).find()) {
              problems.add(
                  e.getMessage()
                      + " ("
                      + place
                      + "; until then Furlong cannot tell whether a race would start it)");
            }
            return;
          }
          String where = file.where(file.root().get("on"));
          file.events()
              .forEach(
                  (event, filters) -> {
                    if (THROUGH_APPS.contains(event)) {
                      warnings.add(
                          path
                              + " runs on "
                              + event
                              + ", so it starts if an installed app reports on the race's commits.");
                    } else if (event.equals("create") || event.equals("delete")) {
                      problems.add(
                          where,
                          "its "
                              + event
                              + " trigger ("
                              + place
                              + ") would fire for the race's branches; remove the trigger, or race in a fork");
                    } else if (event.equals("workflow_run")
                        && branches.stream().anyMatch(branch -> follows(filters, branch, where))) {
                      problems.add(
                          where,
                          "its workflow_run trigger ("
                              + place
                              + ") would fire for the race's runs; name the workflows that it follows, or give it branches-ignore: ['bench/**']");
                    }
                  });
        });
    problems.throwIfAny();
    return warnings;
  }

  private static boolean follows(Yaml filters, UserWorkflow.Branch branch, String where) {
    List<String> workflows = filters.get("workflows").texts();
    List<String> only = filters.get("branches").texts();
    // Whether names are matched with regard to case is not documented, so assume the worse.
    List<String> names =
        workflows.stream()
            .map(name -> name.startsWith("!") ? name : name.toLowerCase(Locale.ROOT))
            .toList();
    return (workflows.isEmpty()
            || workflows.contains(WorkflowFile.RACE_COPY)
            || FilterPatterns.match(names, branch.workflowName(), where))
        && (only.isEmpty() || FilterPatterns.match(only, branch.name(), where))
        && !FilterPatterns.match(filters.get("branches-ignore").texts(), branch.name(), where);
  }
}
