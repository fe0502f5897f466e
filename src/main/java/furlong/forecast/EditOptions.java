package furlong.forecast;

import static java.util.Objects.requireNonNullElse;

import furlong.git.Checkout;
import furlong.git.PatchFile;
import furlong.git.Snapshot;
import furlong.history.WorkflowSources;
import furlong.model.Variant;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an edit to the workflows, and the gate on it. */
final class EditOptions {
  @Option(
      names = "--refs",
      split = ",",
      paramLabel = "BASE,NEW",
      hideParamSyntax = true,
      description =
          "Price the edit to the workflows between two commits. A dot is your working tree.")
  private List<String> refs = new ArrayList<>();

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description = "Price a diff to your working tree.")
  private @Nullable Path patch;

  @Option(
      names = "--fail-if",
      paramLabel = "worse",
      description =
          "Exit 1 if the edit loses something, or raises the bill or the wait beyond the margin; 2 if part of it cannot be judged.")
  private @Nullable Condition failIf;

  @Option(
      names = "--margin",
      paramLabel = "PERCENT",
      description = "The rise that --fail-if allows. Default: 5%%.")
  private @Nullable String margin;

  /** What the gate can fail on. */
  enum Condition {
    WORSE
  }

  /** The workflows before and after the edit. */
  record Versions(Workflows before, Workflows after) {}

  /** The gate's margin as a share; absent without a gate. */
  @Nullable Double gateMargin() {
    if (margin != null && failIf == null) {
      throw new BadInputException("--margin belongs to the gate; add --fail-if worse");
    }
    return failIf == null ? null : Arguments.margin(requireNonNullElse(margin, "5%"));
  }

  /** Empty if no edit is named. An edit that leaves a workflow unreadable is refused. */
  Optional<Versions> read(Environment environment) throws IOException, InterruptedException {
    if (patch == null && refs.isEmpty()) {
      if (failIf != null) {
        throw new BadInputException(
            "--fail-if judges an edit; name one with --refs BASE,NEW or --patch FILE");
      }
      return Optional.empty();
    } else if (patch != null ? !refs.isEmpty() : refs.size() != 2) {
      throw new BadInputException(
          "name one edit: --patch FILE, or --refs with two commits, as in --refs HEAD,. for your uncommitted changes");
    }
    Map<String, BadInputException> broken = new TreeMap<>();
    Workflows before;
    Workflows after;
    if (patch != null) {
      Path root =
          Checkout.around(environment.directory(), environment)
              .map(Checkout::root)
              .orElse(environment.directory());
      before = WorkflowSources.at(root, WorkflowSources.warning(environment));
      after =
          WorkflowSources.patched(
              root, PatchFile.read(patch, environment).appliedTo(root, environment), broken::put);
    } else {
      Checkout checkout = Checkout.current(environment, "forecast --refs");
      before = at(refs.get(0).strip(), checkout, WorkflowSources.warning(environment));
      after = at(refs.get(1).strip(), checkout, broken::put);
    }
    Problems problems = new Problems();
    broken.forEach(
        (path, problem) -> {
          if (before.file(path).isPresent()
              || !Arrays.equals(before.text(path).orElse(null), after.text(path).orElse(null))) {
            problems.add(problem.getMessage() + " (after the edit)");
          }
        });
    problems.throwIfAny();
    return Optional.of(new Versions(before, after));
  }

  private static Workflows at(
      String ref, Checkout checkout, BiConsumer<String, BadInputException> problems)
      throws IOException, InterruptedException {
    if (ref.equals(Variant.WORKING_TREE)) {
      return WorkflowSources.at(checkout, problems);
    }
    String commit =
        checkout
            .commit(ref)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--refs: this checkout has no commit \""
                            + ref
                            + "\"; fetch it, or give a branch, a tag, a commit or a dot for the working tree"));
    return WorkflowSources.of(new Snapshot(checkout.git(), commit), problems);
  }
}
