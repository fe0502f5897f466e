package furlong.replay;

import furlong.history.analysis.History;
import furlong.workflow.Event;
import furlong.workflow.NamedRefs;
import furlong.workflow.WorkflowFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Something that can happen in any repository, whether or not a month of history shows it.
 *
 * @param words complete "on ..."
 * @param events all that it raises; a push to a pull request is both a push and a pull request's
 *     event
 * @param waitsForChecks whether a merge waits for the checks that it starts
 */
record Situation(String words, List<Event> events, boolean waitsForChecks) {
  private static final String TOPIC = "furlong-topic";
  private static final Set<String> COVERED =
      Set.of("push", "pull_request", "pull_request_target", "merge_group", "workflow_call");

  /** The situations in which these workflows could run. */
  static List<Situation> all(History history, String defaultBranch, List<WorkflowFile> files) {
    Maker make = new Maker(history.checkout().repository(), defaultBranch);
    List<Situation> all = new ArrayList<>();
    all.add(make.pullRequest("a new pull request", Event.OPENED, "1", defaultBranch, false));
    all.add(
        make.pullRequest(
            "a pull request's second push", Event.SYNCHRONIZE, "1", defaultBranch, false));
    all.add(
        make.pullRequest(
            "a push to a fork's pull request", Event.SYNCHRONIZE, "2", defaultBranch, true));
    all.add(
        make.pullRequest(
            "a pull request into another topic branch",
            Event.SYNCHRONIZE,
            "3",
            TOPIC + "-1",
            false));
    all.add(make.pullRequest("a pull request's new label", "labeled", "1", defaultBranch, false));
    String entry = NamedRefs.MERGE_QUEUE + defaultBranch + "/pr-1";
    all.add(
        new Situation(
            "a merge queue's entry",
            List.of(make.event("merge_group", entry, false), make.event("push", entry, false)),
            true));
    Set<String> branches = new LinkedHashSet<>(List.of(defaultBranch));
    Stream.concat(
            NamedRefs.branches(files).stream(),
            Stream.ofNullable(history.rules()).flatMap(rules -> rules.protectedBranches().stream()))
        .map(NamedRefs::example)
        .forEach(branches::add);
    branches.forEach(
        branch ->
            all.add(
                new Situation(
                    "a push to " + branch, List.of(make.event("push", branch, false)), false)));
    Stream.concat(Stream.of("v1.2.3"), NamedRefs.tags(files).stream().map(NamedRefs::example))
        .distinct()
        .forEach(
            tag ->
                all.add(
                    new Situation(
                        "a tag such as " + tag, List.of(make.event("push", tag, true)), false)));
    files.stream()
        .flatMap(file -> file.events().keySet().stream())
        .filter(name -> !COVERED.contains(name))
        .distinct()
        .forEach(
            name ->
                all.add(
                    new Situation(
                        name,
                        List.of(
                            make.event(
                                name,
                                name.equals("release") ? "v1.2.3" : defaultBranch,
                                name.equals("release"))),
                        false)));
    return all;
  }

  private static final class Maker {
    private final String repository;
    private final String defaultBranch;
    private long events;

    Maker(String repository, String defaultBranch) {
      this.repository = repository;
      this.defaultBranch = defaultBranch;
    }

    Event event(String name, String ref, boolean tag) {
      return new Event(
          name,
          "",
          ref,
          tag,
          false,
          ref,
          "",
          "head of " + (tag ? defaultBranch : ref),
          repository,
          defaultBranch,
          ++events);
    }

    Situation pullRequest(String words, String activity, String number, String base, boolean fork) {
      String branch = TOPIC + "-" + number;
      List<Event> all = new ArrayList<>();
      for (String name : List.of("pull_request", "pull_request_target")) {
        all.add(
            new Event(
                name,
                activity,
                branch,
                false,
                fork,
                number,
                base,
                "head of " + branch,
                repository,
                defaultBranch,
                ++events));
      }
      boolean pushed = all.get(0).bringsCode();
      if (pushed && !fork) {
        all.add(event("push", branch, false));
      }
      return new Situation(words, all, pushed);
    }
  }
}
