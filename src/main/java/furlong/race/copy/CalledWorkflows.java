package furlong.race.copy;

import furlong.git.Snapshot;
import furlong.support.input.BadInputException;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the reusable workflows that jobs call, in the commit or in other repositories. */
public final class CalledWorkflows {
  private static final Pattern REMOTE =
      Pattern.compile("([\\w.-]+/[\\w.-]+)/(\\.github/workflows/[^/@]+)@(\\S+)");

  /** Reads files of other repositories. */
  public interface Remote {
    /** What came of asking for a file. */
    sealed interface Answer {}

    record Found(ByteBuffer bytes) implements Answer {}

    /** GitHub has no such file, or does not show it to this token. */
    record Missing() implements Answer {}

    /** A dry run could not ask. */
    record Unasked(String why) implements Answer {}

    Answer read(String repository, String path, String ref)
        throws IOException, InterruptedException;
  }

  /** A call's workflow, or why there is none. */
  record Lookup(@Nullable WorkflowFile file, Remote.@Nullable Answer failure) {}

  private final Snapshot snapshot;
  private final Remote remote;
  private final Map<String, Lookup> read = new HashMap<>();

  CalledWorkflows(Snapshot snapshot, Remote remote) {
    this.snapshot = snapshot;
    this.remote = remote;
  }

  Lookup of(WorkflowFile caller, Yaml job) throws IOException, InterruptedException {
    String uses = job.get("uses").text().strip();
    Lookup lookup = read.get(uses);
    if (lookup == null) {
      lookup = find(caller.where(job.get("uses")), uses);
      read.put(uses, lookup);
    }
    WorkflowFile file = lookup.file();
    if (file != null && !file.events().containsKey("workflow_call")) {
      throw new BadInputException(
          caller.where(job.get("uses"))
              + ": "
              + file.path()
              + " cannot be called; give it the workflow_call trigger");
    }
    return lookup;
  }

  /** The workflows that have been found so far. */
  List<WorkflowFile> found() {
    return read.values().stream().flatMap(lookup -> Stream.ofNullable(lookup.file())).toList();
  }

  /** Where a workflow's copy goes. That of a remote one is named after its repository too. */
  static String copyPath(WorkflowFile file) {
    Matcher remote = REMOTE.matcher(file.path());
    return remote.matches()
        ? Snapshot.WORKFLOWS
            + "furlong-"
            + remote.group(1).replaceAll("\\W+", "-")
            + "-"
            + remote.group(2).substring(Snapshot.WORKFLOWS.length())
        : file.path();
  }

  private Lookup find(String where, String uses) throws IOException, InterruptedException {
    Matcher name = REMOTE.matcher(uses);
    if (name.matches()) {
      Remote.Answer answer = remote.read(name.group(1), name.group(2), name.group(3));
      return answer instanceof Remote.Found found
          ? new Lookup(
              anchored(
                  WorkflowFile.workflow(uses, found.bytes().array()), name.group(1), name.group(3)),
              null)
          : new Lookup(null, answer);
    }
    String path = WorkflowFile.ownPath(uses).orElse(uses);
    Optional<byte[]> bytes = Snapshot.isWorkflow(path) ? snapshot.read(path) : Optional.empty();
    if (bytes.isEmpty()) {
      throw new BadInputException(
          where
              + ": the commit has no workflow "
              + path
              + "; correct the path, or commit the file");
    }
    return new Lookup(WorkflowFile.workflow(path, bytes.get()), null);
  }

  /**
   * A remote workflow with full names for the actions and workflows of its own repository, since
   * its copy lives in another. A step's {@code ./} is the workspace, and stays.
   */
  private static WorkflowFile anchored(WorkflowFile file, String repository, String ref) {
    return new WorkflowFile(
        file.path(),
        file.root()
            .map(
                "",
                (key, scalar) ->
                    WorkflowFile.ownPath(scalar.text())
                        .filter(
                            path ->
                                key.equals("uses")
                                    && (scalar.text().startsWith("$") || Snapshot.isWorkflow(path)))
                        .map(
                            path ->
                                scalar.with(
                                    (repository + "/" + path).replaceFirst("/$", "") + "@" + ref))
                        .orElse(scalar)));
  }
}
