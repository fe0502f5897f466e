package furlong.bench;

import furlong.ledger.Ledger;
import furlong.ledger.SavedTiming;
import furlong.ledger.StoreOption;
import furlong.model.CommandId;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench record}. */
@Command(
    name = "record",
    description = "Add one saved TimingReport to the ledger.",
    preprocessor = BenchCommand.CommandLast.class,
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong bench record --timing-json timing.json --cold -- pnpm test",
      "  furlong bench record --command lint < timing.json"
    })
public final class BenchRecord implements Action {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private WarmthOptions warmth = new WarmthOptions();

  @Option(
      names = "--timing-json",
      paramLabel = "PATH|-",
      description = "The TimingReport. Default: standard input.")
  private String input = "-";

  @Option(
      names = "--source",
      paramLabel = "LABEL",
      description = "The record's source. Default: bench-record.")
  private String source = Subject.BENCH_RECORD;

  @Option(
      names = "--command",
      paramLabel = "TEXT",
      description = "The command to group it under, as one text.")
  private String text = "";

  @Option(names = "--repeat-index", paramLabel = "N", description = "Which repeat it was, from 1.")
  private int repeatIndex;

  @Parameters(
      paramLabel = "COMMAND",
      description = "The command to group it under, word by word. It is not run.")
  private List<String> words = new ArrayList<>();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    if (!text.isBlank() && !words.isEmpty()) {
      throw new BadInputException(
          "the command is given twice; use either --command or the words after --");
    }
    Boolean cold = warmth.cold();
    Arguments.atLeast(0, "--repeat-index", repeatIndex);
    Ledger ledger = store.toWrite(environment);
    CommandId command = words.isEmpty() ? CommandId.ofText(text) : CommandId.ofWords(words);
    SavedTiming timing = read(environment);
    Subject subject =
        new Subject(
            source.isBlank() ? Subject.BENCH_RECORD : source.strip(),
            timing.provider(),
            ProviderClass.of(timing.provider()),
            "",
            command.redacted(Secrets.of(environment)),
            RepositoryId.NONE,
            cold,
            repeatIndex);
    timing.appendTo(ledger, environment.pacer().now(), subject);
    environment.err().println("Recorded 1 observation: path=" + ledger.path() + " observations=1");
    return 0;
  }

  private SavedTiming read(Environment environment) throws IOException {
    if (input.isBlank() || input.strip().equals("-")) {
      return SavedTiming.read(
          environment.streams().in(), "standard input", Secrets.of(environment));
    }
    Path file = environment.resolve(Path.of(input));
    if (Files.isDirectory(file)) {
      throw new BadInputException(input + " is a directory; --timing-json takes a JSON file");
    }
    return SavedTiming.read(Files.newInputStream(file), input, Secrets.of(environment));
  }
}
