package furlong.race;

import furlong.batch.Notes;
import furlong.model.Arm;
import java.io.IOException;
import java.util.Optional;

/** What the report must say that only the runs could tell. It is kept in the batch's notes. */
record RunCaveats(Notes notes) {
  private static final String SKIPPED = "race/skipped/";

  void publicRepository() throws IOException {
    put(
        Notes.CAVEAT + "public",
        "The repository is public, so GitHub's standard runners are free, and larger than the private ones whose list price is shown.");
  }

  void learn(Arm arm, RacedRun run) throws IOException {
    for (String job : run.skipped()) {
      // A job's name can hold a slash, but no line end.
      String prefix = SKIPPED + job + "\n";
      put(prefix + arm.name(), arm.name());
      String arms = String.join(" and ", notes.startingWith(prefix).values());
      put(
          Notes.CAVEAT + "skipped/" + job,
          "Job "
              + job
              + " was skipped on "
              + arms
              + ". A skipped job has no time, and adds nothing to the whole workflow's.");
    }
    for (String name : run.ambiguous()) {
      put(
          Notes.CAVEAT + "ambiguous/" + name,
          "Jobs named \""
              + name
              + "\" count only in the whole workflow, since that name is not unique; give each its own.");
    }
  }

  private void put(String name, String value) throws IOException {
    if (!notes.get(name).equals(Optional.of(value))) {
      notes.put(name, value);
    }
  }
}
