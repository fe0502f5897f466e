package furlong.driver.github.race;

import furlong.model.Arm;
import furlong.model.Price;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to race.
 *
 * @param batch the id that the branches are named after
 * @param workflow its path, file name or name
 * @param repository as {@code owner/name}; a dry run may have none
 * @param edit the command that makes the other arm, where a change is raced
 * @param prices today's for a label
 */
public record RaceRequest(
    String batch,
    String workflow,
    String ref,
    List<String> jobs,
    List<Arm> arms,
    @Nullable String repository,
    @Nullable String edit,
    boolean keepPermissions,
    boolean appToken,
    Function<String, Optional<Price>> prices) {}
