package furlong.compare;

import static java.util.Objects.requireNonNullElse;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Question;
import furlong.compare.report.Publication;
import furlong.ledger.Ledger;
import furlong.ledger.LedgerResults;
import furlong.ledger.NewestRecords;
import furlong.ledger.results.ResultFile;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.suite.RunnerLabels;
import furlong.support.command.Errors;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of the arms in result files and a ledger.
 *
 * @param commit which of the ledger's commits; see {@link NewestRecords}
 * @param published whether to replace all that could identify the user
 */
record StoredComparison(
    List<Path> files, @Nullable String store, @Nullable String commit, boolean published) {
  /** Reads the batches and analyses them. The question names its baseline as the user typed it. */
  Analysis answer(Question asked, Environment environment)
      throws IOException, InterruptedException {
    List<Results> batches = read(environment);
    String typed = asked.baseline();
    String baseline = typed == null ? null : baseline(typed, batches);
    if (published) {
      Publication publication = new Publication(RunnerLabels.of(environment));
      batches = batches.stream().map(publication::of).toList();
      baseline = baseline == null ? null : publication.arm(baseline);
    }
    return Analysis.of(
        batches,
        new Question(baseline, asked.metric(), asked.margin(), asked.replay(), asked.mostRounds()));
  }

  private String baseline(String typed, List<Results> batches) {
    try {
      return Question.baselineAmong(typed, Analysis.arms(batches));
    } catch (BadInputException unknown) {
      throw store == null || commit != null
          ? unknown
          : new BadInputException(
              unknown.getMessage()
                  + "\nOnly each command's newest commit is read; --commit names another.",
              unknown);
    }
  }

  private List<Results> read(Environment environment) throws IOException, InterruptedException {
    List<Results> batches = new ArrayList<>();
    Problems problems = new Problems();
    for (Path file : files) {
      try {
        batches.add(ResultFile.read(environment.resolve(file), file.toString()));
      } catch (BadInputException | IOException e) {
        problems.add(Errors.describe(e));
      }
    }
    problems.throwIfAny();
    List<Results> distinct = withoutRepeats(batches, environment);
    if (store != null) {
      distinct.addAll(readLedger(Ledger.toRead(store, environment), distinct, environment));
    }
    return distinct;
  }

  /**
   * Drops a file that repeats another, since rounds that are counted twice would pass for twice the
   * evidence. The file of a resumed batch repeats all of that batch's earlier file.
   */
  private List<Results> withoutRepeats(List<Results> batches, Environment environment) {
    List<Results> distinct = new ArrayList<>();
    for (int i = 0; i < batches.size(); i++) {
      Results batch = batches.get(i);
      if (batches.subList(0, i).contains(batch)
          || batches.stream().anyMatch(other -> goesOnFrom(other, batch))) {
        environment
            .err()
            .println(
                "furlong: "
                    + files.get(i)
                    + " repeats an earlier file, or part of another, and counts once");
      } else {
        distinct.add(batch);
      }
    }
    return distinct;
  }

  private static boolean goesOnFrom(Results whole, Results part) {
    return whole.runs().size() > part.runs().size()
        && whole.date().equals(part.date())
        && whole.source().equals(part.source())
        && !part.runs().isEmpty()
        && part.runs().get(0).startedAt() != null
        && new HashSet<>(whole.runs()).containsAll(part.runs());
  }

  private List<Results> readLedger(Ledger ledger, List<Results> given, Environment environment)
      throws IOException, InterruptedException {
    NewestRecords newest = new NewestRecords(commit, environment.pacer().now());
    ledger.read(newest);
    NewestRecords.Chosen chosen = newest.finish();
    if (chosen.records().isEmpty()) {
      throw new BadInputException(
          ledger.path()
              + (newest.seen() == 0
                  ? " has no records; check the path, or add some with `furlong bench run`"
                  : " has no records of the commit \""
                      + commit
                      + "\"; give the beginning of a commit's id, or all"));
    }
    Set<List<?>> inFiles = new HashSet<>();
    for (Results batch : given) {
      for (Measurement run : batch.runs()) {
        if (run.startedAt() != null) {
          inFiles.add(
              identity(
                  run, run.startedAt().plus(requireNonNullElse(run.endToEnd(), Duration.ZERO))));
        }
      }
    }
    List<Measurement> others =
        chosen.records().stream()
            .filter(record -> !inFiles.contains(identity(record, record.endedAt())))
            .toList();
    if (others.size() < chosen.records().size()) {
      environment
          .err()
          .println(
              "furlong: "
                  + ledger.path()
                  + " holds attempts that a file holds too; they count once");
    }
    return LedgerResults.of(others, chosen.notes());
  }

  /**
   * What identifies an attempt in both kinds of store. A result file has no keys, but a ledger
   * dates an attempt to the nanosecond of its end.
   */
  private static List<?> identity(Measurement run, @Nullable Instant end) {
    return Arrays.asList(run.arm(), run.repeat(), end);
  }
}
