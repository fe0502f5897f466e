package furlong.bench;

import furlong.model.BatchAttempt;
import furlong.model.Breakdown;
import furlong.model.CommandId;
import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.RepositoryName;
import furlong.model.Span;
import furlong.model.Subject;
import furlong.output.Aliases;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a ledger's records fit to publish. Each is rebuilt from nothing, field by field, before it
 * is summed up, so no format can hold what is not copied here. Different names get different
 * aliases, so the groups and their figures are those of the private report.
 */
final class PublicBench {
  /** The words of crabbox and Furlong themselves, which say nothing of a user. */
  private static final String COMMON_NAMES =
      """
      run bench-run bench-record github-import unknown local aws hetzner ssh local-container e2b blacksmith-testbox
      provider.borrow provider.acquire provider.resolve provider.request provider.unattributed connect.provider connect.ssh
      bootstrap.readiness workspace.seed workspace.sync workspace.overlay command artifacts cleanup delegated.opaque unattributed
      mkdir manifest preflight reset fingerprint fingerprint_remote git_seed manifest_write prune rsync manifest_apply sanity
      git_hydrate finalize fingerprint_write archive upload extract
      """;

  private final Aliases aliases;

  /** No command or repository is public, whatever it is called. */
  private final Aliases ownNames = new Aliases(Set.of(""));

  /** The bundled suite's names are kept; all others become neutral. */
  PublicBench(Set<String> bundledNames) {
    Set<String> known = new HashSet<>(bundledNames);
    known.add("");
    for (String name : COMMON_NAMES.strip().split("\\s+", -1)) {
      ProviderClass providerClass = ProviderClass.of(name);
      known.addAll(
          List.of(name, providerClass.family(), providerClass.kind(), providerClass.category()));
    }
    aliases = new Aliases(known);
  }

  Measurement of(Measurement record) {
    Breakdown times = record.breakdown();
    // A repository's label shows the first 8 characters of its origin, so that alias is short.
    String origin = ownNames.of("id", RepositoryName.of(record).origin());
    return subject(record.subject())
        .measurement(0)
        .outcome(record.outcome())
        .times(record.times())
        .breakdown(times == null ? null : breakdown(times))
        .attempt(new BatchAttempt("", "", null, origin))
        .build();
  }

  /** The filter as a report repeats it, under the names that the records have. */
  Filter of(Filter filter) {
    return new Filter(
        filter.since(),
        filter.sinceTime(),
        filter.providers().stream().map(this::provider).toList(),
        command(filter.commandFingerprint()));
  }

  private Subject subject(Subject subject) {
    ProviderClass providerClass = subject.providerClass();
    String command = command(subject.command().fingerprint());
    return new Subject(
        aliases.of("source", subject.source()),
        provider(subject.provider()),
        new ProviderClass(
            aliases.of("family", providerClass.family()),
            aliases.of("kind", providerClass.kind()),
            aliases.of("category", providerClass.category())),
        aliases.of("machine", subject.machineType()),
        new CommandId(command, command),
        new RepositoryId("", ownNames.of("repository", subject.repository().name()), ""),
        subject.coldRun(),
        0);
  }

  private String provider(String name) {
    return aliases.of("provider", Subject.providerKey(name));
  }

  private String command(String fingerprint) {
    return ownNames.of("command", fingerprint);
  }

  private Breakdown breakdown(Breakdown times) {
    return new Breakdown(
        times.onMachine(),
        times.sync(),
        times.command(),
        phases(times.runnerPhases()),
        phases(times.syncPhases()),
        times.syncSkipped(),
        null);
  }

  private List<Span> phases(List<Span> phases) {
    return phases.stream()
        .map(
            phase ->
                new Span(
                    aliases.of("phase", phase.name().strip()),
                    phase.time(),
                    phase.skipped(),
                    phase.opaque()))
        .toList();
  }
}
