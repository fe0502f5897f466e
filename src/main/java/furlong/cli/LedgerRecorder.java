package furlong.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.backend.Attempt;
import furlong.backend.UserCommand;
import furlong.batch.Plan;
import furlong.batch.Recorder;
import furlong.ledger.AttemptTimings;
import furlong.ledger.BatchAttempt;
import furlong.ledger.Benchmark;
import furlong.ledger.Checkout;
import furlong.ledger.CommandId;
import furlong.ledger.Extension;
import furlong.ledger.Ledger;
import furlong.ledger.LockedLedger;
import furlong.ledger.ProviderClass;
import furlong.ledger.Repository;
import furlong.ledger.TimingRecord;
import furlong.observation.BadInputException;
import furlong.observation.Design;
import furlong.observation.Measure;
import furlong.observation.Observation;
import furlong.process.Environment;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Appends each observation of a batch to its ledger, once. */
final class LedgerRecorder implements Recorder {
  private static final String SOURCE = "source";
  private static final String FINGERPRINT = "repoFingerprint";
  private static final String NAME = "repoName";
  private static final String HEAD = "repoHead";
  private static final String ORIGIN = "repoOrigin";

  private final String batch;
  private final Design design;
  private final Plan.Ledger destination;
  private final Environment environment;

  LedgerRecorder(String batch, Plan plan, Environment environment) {
    this.batch = batch;
    this.design = plan.design();
    this.destination = requireNonNull(plan.ledger());
    this.environment = environment;
  }

  /** What the journal must keep so that a later process writes the same records. */
  static Plan.Ledger destination(Ledger ledger, String source, Checkout checkout) {
    Repository repository = checkout.repository();
    return new Plan.Ledger(
        ledger.path().toString(),
        Map.of(
            SOURCE,
            source,
            FINGERPRINT,
            repository.fingerprint(),
            NAME,
            repository.name(),
            HEAD,
            repository.head(),
            ORIGIN,
            checkout.origin()));
  }

  Ledger ledger() {
    return Ledger.named(destination.store(), environment);
  }

  @Override
  public void record(Attempt attempt, Observation observation, boolean perhapsRecorded)
      throws IOException {
    TimingRecord record = recordOf(attempt, observation);
    try (LockedLedger locked = ledger().lock()) {
      if (!perhapsRecorded || !holds(locked, attempt.key())) {
        locked.append(List.of(record));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("stopped before the observation was recorded", e);
    } catch (IOException | BadInputException e) {
      throw new IOException(
          e.getMessage() + ". The observation is not recorded yet; `furlong resume` adds it", e);
    }
  }

  private static boolean holds(LockedLedger ledger, String key)
      throws IOException, InterruptedException {
    AtomicBoolean found = new AtomicBoolean();
    ledger.read(
        0,
        record -> {
          BatchAttempt attempt = record.furlong().attempt();
          if (attempt != null && attempt.key().equals(key)) {
            found.set(true);
          }
        });
    return found.get();
  }

  private TimingRecord recordOf(Attempt attempt, Observation run) {
    UserCommand command = (UserCommand) attempt.workload();
    String source = fact(SOURCE);
    Benchmark benchmark =
        new Benchmark(
            CommandId.ofWords(command.words()).redacted(environment),
            new Repository(fact(FINGERPRINT), fact(NAME), fact(HEAD)),
            ProviderClass.of(attempt.arm().kind().key()),
            command.cold(),
            source.equals(TimingRecord.RUN) ? 0 : attempt.round());
    BatchAttempt added =
        new BatchAttempt(
            batch,
            attempt.key(),
            attempt.round(),
            design,
            fact(ORIGIN),
            requireNonNullElse(run.clock(), Observation.OWN_CLOCK),
            run.provider(),
            run.arch(),
            run.vcpus(),
            run.times(),
            run.machine(),
            run.cost());
    // A record that resume adds days later still belongs to the day of its attempt.
    Instant endedAt =
        run.startedAt() == null
            ? environment.pacer().now()
            : run.startedAt().plus(run.times().getOrDefault(Measure.TOTAL, Duration.ZERO));
    return new TimingRecord(
        endedAt,
        source,
        benchmark,
        AttemptTimings.of(run, attempt.key()),
        new Extension(added, null));
  }

  private String fact(String name) {
    return destination.context().getOrDefault(name, "");
  }
}
