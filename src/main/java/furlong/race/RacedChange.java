package furlong.race;

import furlong.git.EditedCopy;
import furlong.git.PatchFile;
import furlong.git.Snapshot;
import furlong.history.analysis.RaceEvidence;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A change to the commit's files that is raced against the commit.
 *
 * @param arm the name of the arm that has it
 * @param note what the results say of it
 * @param actions the ids of the audit's actions that a patch came from
 */
record RacedChange(String arm, String note, List<String> actions, Maker maker) {

  /** How {@code audit --patch} names the actions above its diff, perhaps after a BOM. */
  private static final Pattern ACTION = Pattern.compile("(?m)^\\W*Furlong-Action: *(\\S+)");

  /** Makes the change in a copy of the commit. */
  @FunctionalInterface
  interface Maker {
    Snapshot makeIn(EditedCopy copy) throws IOException, InterruptedException;
  }

  /** The change that {@code --edit} or {@code --patch} asks for, if either is given. */
  static Optional<RacedChange> of(
      @Nullable String edit, @Nullable Path patch, Environment environment) throws IOException {
    if (edit != null && patch != null) {
      throw new BadInputException("a race takes one change; give --edit or --patch");
    } else if (edit != null) {
      return Optional.of(
          new RacedChange(
              "edited",
              "Arm edited is the commit after: " + edit,
              List.of(),
              copy -> copy.edit(edit)));
    }
    return patch == null ? Optional.empty() : Optional.of(ofPatch(patch, environment));
  }

  private static RacedChange ofPatch(Path file, Environment environment) throws IOException {
    PatchFile patch = PatchFile.read(file, environment);
    return new RacedChange(
        RaceEvidence.PATCHED,
        "Arm " + RaceEvidence.PATCHED + " is the commit with the patch " + file.getFileName() + ".",
        ACTION.matcher(patch.text()).results().map(action -> action.group(1)).toList(),
        copy -> copy.patch(patch));
  }
}
