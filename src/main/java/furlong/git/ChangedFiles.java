package furlong.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import furlong.model.PushedCommit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files that pushes changed, as GitHub's path filters see them. Two runs of git serve them all.
 */
public final class ChangedFiles {
  private final Map<String, List<String>> parents = new HashMap<>();

  /** The default branch's own commits, each with how far it is from the newest. */
  private final Map<String, Integer> mainLine = new HashMap<>();

  private ChangedFiles() {}

  /** A push whose commits the checkout lacks has no entry. */
  public static Map<PushedCommit, List<String>> of(
      Checkout checkout, String defaultBranch, Set<PushedCommit> pushes)
      throws IOException, InterruptedException {
    ChangedFiles history = new ChangedFiles();
    String head =
        checkout
            .commit("origin/" + defaultBranch)
            .orElse(checkout.commit(defaultBranch).orElse(""));
    String wanted =
        Stream.concat(Stream.of(head), pushes.stream().map(PushedCommit::commit))
            .filter(commit -> commit.matches("\\p{XDigit}{40,64}"))
            .distinct()
            .collect(joining("\n", "", "\n"));
    run(checkout, wanted, "rev-list", "--parents", "--ignore-missing", "--stdin")
        .lines()
        .map(line -> List.of(line.split(" ", -1)))
        .forEach(ids -> history.parents.put(ids.get(0), ids.subList(1, ids.size())));
    for (String commit = head;
        history.parents.containsKey(commit);
        commit = history.firstParent(commit)) {
      history.mainLine.put(commit, history.mainLine.size());
    }
    Map<PushedCommit, String> pairs = new LinkedHashMap<>();
    pushes.forEach(
        push ->
            history
                .base(push)
                .ifPresent(base -> pairs.put(push, push.commit() + " " + base + "\n")));
    // With --always, every pair's files follow the id of its commit, even where there are none.
    Iterator<String> fields =
        List.of(
                run(
                        checkout,
                        String.join("", pairs.values()),
                        "diff-tree",
                        "--stdin",
                        "--always",
                        "-r",
                        "-z",
                        "--no-renames",
                        "--raw")
                    .split("\0", -1))
            .iterator();
    Map<PushedCommit, List<String>> changed = new HashMap<>();
    fields.next();
    for (PushedCommit push : pairs.keySet()) {
      List<String> files = new ArrayList<>();
      for (String field = fields.next(); field.startsWith(":"); field = fields.next()) {
        files.add(fields.next());
      }
      changed.put(push, files);
    }
    return changed;
  }

  private String firstParent(String commit) {
    return parents.getOrDefault(commit, List.of()).stream().findFirst().orElse("");
  }

  /** The commit before the push; else the newest of the default branch that the push builds on. */
  private Optional<String> base(PushedCommit push) {
    if (!parents.containsKey(push.commit())) {
      return Optional.empty();
    } else if (push.before() != null && parents.containsKey(push.before())) {
      return Optional.of(push.before());
    }
    Set<String> seen = new HashSet<>(parents.getOrDefault(push.commit(), List.of()));
    for (Deque<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
      String commit = open.pop();
      if (!mainLine.containsKey(commit)) {
        parents.getOrDefault(commit, List.of()).stream().filter(seen::add).forEach(open::add);
      }
    }
    return seen.stream().filter(mainLine::containsKey).min(Comparator.comparing(mainLine::get));
  }

  private static String run(Checkout checkout, String input, String... arguments)
      throws IOException, InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    if (!checkout.git().command(arguments).stream(
            new ByteArrayInputStream(input.getBytes(UTF_8)), out, errors)
        .succeeded()) {
      throw new IOException(
          "git "
              + arguments[0]
              + " failed in "
              + checkout.root()
              + ": "
              + errors.toString(UTF_8).strip());
    }
    return out.toString(UTF_8);
  }
}
