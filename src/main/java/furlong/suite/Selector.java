package furlong.suite;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A program that chooses which tests a change needs, and how to run it on each fixture. */
public record Selector(String name, List<Entry> entries) {
  public Selector {
    entries = List.copyOf(entries);
  }

  /**
   * One {@code [[selector]]}.
   *
   * @param where the file and line that declare it
   * @param fixtures empty if it is for the user's own repository
   * @param version prints the tool's version
   * @param setup runs before the base commit is made, so that its edits are no part of the diff
   * @param prime runs on the base commit
   * @param report where it differs from the fixture's
   */
  public record Entry(
      String where,
      List<String> fixtures,
      @Nullable String description,
      @Nullable String version,
      @Nullable String setup,
      @Nullable String prime,
      String command,
      @Nullable TestReport report) {
    public Entry {
      fixtures = List.copyOf(fixtures);
    }

    /** An entry that is made from options, and that no file declares. */
    public static Entry of(@Nullable String setup, @Nullable String prime, String command) {
      return new Entry("the command line", List.of(), null, null, setup, prime, command, null);
    }

    /** A copy that has only this entry's commands, each of them rewritten. */
    public Entry withCommands(UnaryOperator<String> rewrite) {
      return of(
          setup == null ? null : rewrite.apply(setup),
          prime == null ? null : rewrite.apply(prime),
          rewrite.apply(command));
    }
  }

  public List<String> fixtures() {
    return entries.stream().flatMap(entry -> entry.fixtures().stream()).toList();
  }

  public Entry entryFor(Fixture fixture) {
    return entries.stream()
        .filter(entry -> entry.fixtures().contains(fixture.name()))
        .findFirst()
        .orElseThrow();
  }

  public @Nullable String description() {
    return entries.stream()
        .map(Entry::description)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
