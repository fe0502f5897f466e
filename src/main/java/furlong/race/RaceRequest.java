package furlong.race;

import furlong.support.input.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to race.
 *
 * @param workflow its path, file name or name
 * @param arms as they were named
 * @param repository as {@code owner/name}; a dry run may have none
 * @param change the other arm, where a change is raced
 * @param secrets those to pass, in upper case
 */
record RaceRequest(
    String workflow,
    String ref,
    List<String> jobs,
    List<String> arms,
    @Nullable String repository,
    @Nullable RacedChange change,
    Set<String> secrets,
    Map<String, String> inputs,
    boolean keepPermissions,
    boolean appToken) {

  RaceRequest {
    if (keepPermissions && jobs.isEmpty()) {
      throw new BadInputException("--keep-permissions is for the jobs that --job names; name them");
    }
    if (!secrets.stream().allMatch(name -> name.matches("[A-Za-z_]\\w*"))) {
      throw new BadInputException(
          "--secret takes the name of one of the repository's secrets, such as NPM_TOKEN, and never its value");
    }
    secrets =
        secrets.stream()
            .map(name -> name.toUpperCase(Locale.ROOT))
            .collect(Collectors.toCollection(TreeSet::new));
    secrets.remove("GITHUB_TOKEN");
  }

  RaceRequest in(@Nullable String other) {
    return new RaceRequest(
        workflow, ref, jobs, arms, other, change, secrets, inputs, keepPermissions, appToken);
  }
}
