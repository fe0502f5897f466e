package furlong.ab;

import furlong.batch.plan.FigureSearch;
import furlong.support.input.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Stack;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that say how a run is read: which exit codes pass, and which figures count. */
final class OutcomeOptions {
  /** Higher codes are the shell's, for a command that could not start or was killed. */
  private static final int HIGHEST_OWN_CODE = 125;

  @Option(
      names = "--figure",
      paramLabel = "REGEX",
      description =
          "Compare the number that the first group finds in the output. A group called name gives a row to each name. Go's and Rust's benchmarks need none.")
  private @Nullable String figure;

  @Option(names = "--more-is-better", description = "The figure is a rate or a score.")
  private boolean moreIsBetter;

  @Option(
      names = {"-i", "--ignore-failure"},
      arity = "0..1",
      paramLabel = "CODES",
      parameterConsumer = Codes.class,
      description = "Also accept these exit codes, such as 1,2. Alone, it accepts 1 to 125.")
  private List<Integer> acceptedCodes = new ArrayList<>();

  /** Takes the word after {@code -i} only if it is a list of codes, since it may be a command. */
  static final class Codes implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
      List<Integer> codes = new ArrayList<>(option.<List<Integer>>getValue());
      String typed =
          !arguments.isEmpty() && arguments.peek().matches("all-non-zero|\\d{1,3}(,\\d{1,3})*")
              ? arguments.pop()
              : "all-non-zero";
      if (typed.equals("all-non-zero")) {
        IntStream.rangeClosed(1, HIGHEST_OWN_CODE).forEach(codes::add);
      } else {
        Arrays.stream(typed.split(",")).map(Integer::valueOf).forEach(codes::add);
      }
      option.setValue(codes);
    }
  }

  List<Integer> acceptedCodes() {
    return acceptedCodes.stream().filter(code -> code != 0).distinct().toList();
  }

  /** What to look for in the output, which is nothing if another metric decides. */
  @Nullable FigureSearch figures(@Nullable String metric) {
    if (moreIsBetter && figure == null) {
      throw new BadInputException(
          "--more-is-better goes with --figure, which says what there is more of");
    } else if (figure != null && metric != null) {
      throw new BadInputException("--figure and --metric both say what decides; give one of them");
    }
    FigureSearch search = new FigureSearch(figure, moreIsBetter);
    try {
      if (search
          .pattern()
          .filter(pattern -> pattern.matcher("").groupCount() < (search.hasNames() ? 2 : 1))
          .isPresent()) {
        throw new BadInputException(
            "--figure needs a group around the number, as in 'took ([0-9.]+) ms'");
      }
    } catch (PatternSyntaxException e) {
      throw new BadInputException(
          "--figure is no regular expression: " + e.getDescription() + "; correct it", e);
    }
    return metric == null ? search : null;
  }
}
