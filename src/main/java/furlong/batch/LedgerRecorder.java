package furlong.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.ledger.CheckoutIdentity;
import furlong.ledger.Ledger;
import furlong.ledger.LockedLedger;
import furlong.model.BatchAttempt;
import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.Results;
import furlong.model.Subject;
import furlong.model.Variant;
import furlong.output.Units;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Appends each measurement of a batch to its ledger, once. */
public final class LedgerRecorder implements Recorder {
  private static final String SOURCE = "source";
  private static final String FINGERPRINT = "repoFingerprint";
  private static final String NAME = "repoName";
  private static final String HEAD = "repoHead";
  private static final String PROVIDER = "provider";
  private static final String ORIGIN = "repoOrigin";

  private final String batch;
  private final Work work;
  private final Secrets secrets;
  private final Design design;
  private final Plan.Ledger destination;
  private final Environment environment;

  private LedgerRecorder(String batch, Plan plan, Environment environment) {
    this.batch = batch;
    this.work = plan.work();
    this.secrets = work.secrets(environment);
    this.design = plan.design();
    this.destination = requireNonNull(plan.ledger());
    this.environment = environment;
  }

  /**
   * Opens the recorder, and refuses a store that cannot be written, so that the user learns this
   * before anything runs.
   */
  static Recorder open(String batch, Plan plan, Environment environment)
      throws IOException, InterruptedException {
    LedgerRecorder recorder = new LedgerRecorder(batch, plan, environment);
    recorder.ledger().checkWritable();
    return recorder;
  }

  /**
   * Says what a batch recorded. The words after the colon are crabbox's, which scripts look for.
   */
  public static void summarize(Plan plan, Results results, Environment environment) {
    int recorded = results.runs().size();
    long failures = results.runs().stream().filter(run -> !run.succeeded()).count();
    environment
        .err()
        .println(
            "Recorded "
                + Units.count(recorded, "observation")
                + ": path="
                + requireNonNull(plan.ledger()).store()
                + " observations="
                + recorded
                + " failures="
                + failures);
  }

  /**
   * What the journal must keep so that a later process writes the same records.
   *
   * @param provider the machine that all the arms share; empty where each arm is a machine
   */
  public static Plan.Ledger destination(
      Ledger ledger, String source, CheckoutIdentity checkout, String provider) {
    RepositoryId repository = checkout.repository();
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
            checkout.origin(),
            PROVIDER,
            provider));
  }

  private Ledger ledger() {
    return Ledger.named(destination.store(), environment);
  }

  @Override
  public void record(Attempt attempt, Measurement measurement, boolean perhapsRecorded)
      throws IOException {
    Measurement record = recordOf(attempt, measurement);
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
          BatchAttempt attempt = record.attempt();
          if (attempt != null && attempt.key().equals(key)) {
            found.set(true);
          }
        });
    return found.get();
  }

  private Measurement recordOf(Attempt attempt, Measurement run) {
    String commit = requireNonNullElse(attempt.arm().variant().commit(), Variant.WORKING_TREE);
    String source = fact(SOURCE);
    Subject subject =
        new Subject(
            source,
            fact(PROVIDER).isEmpty() ? run.arm() : fact(PROVIDER),
            ProviderClass.of(attempt.arm().machine().key()),
            run.hardware() == null ? "" : requireNonNullElse(run.hardware().type(), ""),
            work.task().ledgerCommand(attempt.arm(), work.arms()).redacted(secrets),
            new RepositoryId(
                fact(FINGERPRINT),
                fact(NAME),
                commit.equals(Variant.WORKING_TREE) ? fact(HEAD) : commit),
            work.task().cold(),
            source.equals(Subject.RUN) ? 0 : attempt.round());
    // A record that resume adds days later still belongs to the day of its attempt.
    Instant endedAt =
        run.startedAt() == null
            ? environment.pacer().now()
            : run.startedAt().plus(run.times().getOrDefault(Measure.TOTAL, Duration.ZERO));
    return run.with()
        .subject(subject)
        .endedAt(endedAt)
        .attempt(new BatchAttempt(batch, attempt.key(), design, fact(ORIGIN)))
        .build();
  }

  private String fact(String name) {
    return destination.context().getOrDefault(name, "");
  }
}
