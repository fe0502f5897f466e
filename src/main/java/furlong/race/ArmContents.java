package furlong.race;

import furlong.git.Snapshot;
import furlong.race.copy.Remark;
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
  /**
   * A commit's id, as the copies state for the pull request's base and head. An id after an @ pins
   * an action, and counts.
   */
  private static final Pattern COMMIT = Pattern.compile("(?<!@)\\b[0-9a-f]{40}\\b");

  private ArmContents() {}

  /**
   * A digest that stays the same from commit to commit, as long as the workflow file, the arms and
   * their copies do.
   */
  static String fingerprint(String fileDigest, List<RaceArm> raceArms) {
    List<String> parts = new ArrayList<>(List.of(fileDigest));
    for (RaceArm raceArm : raceArms) {
      parts.add(raceArm.name());
      // The commit's other workflows are deleted from the branch, whichever they are.
      effect(raceArm).stream()
          .filter(
              file -> !Snapshot.isWorkflow(file.get(0)) || raceArm.files().containsKey(file.get(0)))
          .map(file -> COMMIT.matcher(file.toString()).replaceAll(""))
          .sorted()
          .forEach(parts::add);
    }
    return DigestUtils.sha256Hex(String.join("\0", parts)).substring(0, 16);
  }

  /**
   * An edit may add and remove jobs, but a job that only one arm leaves out would make that arm
   * seem faster.
   */
  static void checkEdit(String path, RaceArm unchanged, RaceArm edited) {
    Problems problems = new Problems();
    for (RaceArm raceArm : List.of(unchanged, edited)) {
      for (SurveyedJob job : (raceArm.equals(edited) ? unchanged : edited).copies().raced()) {
        Remark why = raceArm.copies().leftOut().get(job.id());
        if (why != null) {
          problems.add(
              path,
              "job "
                  + job.id()
                  + " would be left out on arm "
                  + raceArm.name()
                  + " alone, which would then seem faster, since there it "
                  + why.text()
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

  /** The files on an arm's branch, without the names that only that arm has. */
  private static Set<List<String>> effect(RaceArm raceArm) {
    return raceArm.branch().changes().stream()
        .map(
            change ->
                List.of(
                    change.path(),
                    change.mode(),
                    raceArm
                        .files()
                        .getOrDefault(change.path(), String.valueOf(change.base64()))
                        .replace(raceArm.branch().name(), "")
                        .replace(raceArm.branch().workflowName(), "")))
        .collect(Collectors.toSet());
  }
}
