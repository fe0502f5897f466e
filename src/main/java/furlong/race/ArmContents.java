package furlong.race;

import furlong.git.Snapshot;
import furlong.race.copy.SurveyedJob;
import furlong.support.input.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** Compares what arms really run: one with another, and a race's with an earlier one's. */
final class ArmContents {
  /** A commit's id, as copies state the pull request's. One that pins an action follows an @. */
  private static final Pattern COMMIT = Pattern.compile("(?<!@)\\b[0-9a-f]{40}\\b");

  private ArmContents() {}

  /** Equal at any commit while the workflow file, the arms and what each of them runs are. */
  static String fingerprint(String fileDigest, List<RaceArm> sides) {
    List<String> parts = new ArrayList<>(List.of(fileDigest));
    for (RaceArm side : sides) {
      parts.add(side.arm().name());
      // The commit's other workflows are deleted from the branch, whichever they are.
      effect(side).stream()
          .filter(
              file -> !Snapshot.isWorkflow(file.get(0)) || side.files().containsKey(file.get(0)))
          .map(file -> COMMIT.matcher(file.toString()).replaceAll(""))
          .sorted()
          .forEach(parts::add);
    }
    return DigestUtils.sha256Hex(String.join("\0", parts)).substring(0, 16);
  }

  /**
   * An edit may add and remove jobs, but a job that one side leaves out would flatter that side.
   */
  static void checkEdit(String path, RaceArm unchanged, RaceArm edited) {
    Problems problems = new Problems();
    for (RaceArm side : List.of(unchanged, edited)) {
      for (SurveyedJob job : (side.equals(edited) ? unchanged : edited).copies().raced()) {
        String why = side.copies().leftOut().get(job.id());
        if (why != null) {
          problems.add(
              path,
              "job "
                  + job.id()
                  + " would be left out on arm "
                  + side.arm().name()
                  + " alone, which would then seem faster, since there it "
                  + why
                  + "; name the jobs to race with --job");
        }
      }
    }
    if (effect(unchanged).equals(effect(edited))) {
      problems.add(
          path,
          "the edit changed only what the copies leave out, such as comments, triggers or other workflows, so the arms would not differ");
    }
    problems.throwIfAny();
  }

  /** All that is on a side's branch, less its names. */
  private static Set<List<String>> effect(RaceArm side) {
    return side.branch().changes().stream()
        .map(
            change ->
                List.of(
                    change.path(),
                    change.mode(),
                    side.files()
                        .getOrDefault(change.path(), String.valueOf(change.base64()))
                        .replace(side.branch().name(), "")
                        .replace(side.branch().workflowName(), "")))
        .collect(Collectors.toSet());
  }
}
