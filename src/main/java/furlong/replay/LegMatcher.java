package furlong.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import furlong.workflow.JobGraph;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Matrix;
import furlong.workflow.Step;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds which old leg each leg of the edited workflows is. A leg is the one with its job and its
 * values; else one of its job's whose values it replaces; else one of another job that does the
 * same work, as after a rename or a move. Legs that are left over in a matrix form a {@link Pool}.
 */
final class LegMatcher {
  private static final double ALIKE = 0.5;

  private static final Pattern VERSION = Pattern.compile("v?\\d+(\\.[\\dx]+)*");

  /** Each edited leg that is an old one, with that one. */
  final Map<Leg, Leg> sources = new HashMap<>();

  final List<Pool> pools = new ArrayList<>();

  /**
   * Each edited leg that stands for a matrix which only the run can tell, with the legs that it
   * had.
   */
  final Map<Leg, List<Leg>> computed = new HashMap<>();

  /** For an edited leg, the removed sibling that is most like it. */
  final Map<Leg, Leg> understudies = new HashMap<>();

  private final Map<Leg, Set<String>> work = new HashMap<>();

  /** The legs of one job of the files, before and after. */
  private record Versions(List<Leg> before, List<Leg> after) {}

  LegMatcher(List<JobGraph> before, List<JobGraph> after) {
    List<Versions> jobs = pairJobs(byJob(before), byJob(after));
    for (Versions job : jobs) {
      if (job.after().size() == 1 && job.before().size() > 1 && isComputed(job.after().get(0))) {
        sources.put(job.after().get(0), job.before().get(0));
        computed.put(job.after().get(0), job.before());
      } else if (!isResharded(job)) {
        Map<Object, Deque<Leg>> byValues =
            job.before().stream()
                .collect(groupingBy(LegMatcher::values, toCollection(ArrayDeque::new)));
        job.after()
            .forEach(
                leg ->
                    Optional.ofNullable(
                            byValues.getOrDefault(values(leg), new ArrayDeque<>()).poll())
                        .ifPresent(old -> sources.put(leg, old)));
      }
    }
    Map<Leg, Versions> jobOf = new HashMap<>();
    jobs.forEach(
        job ->
            Stream.concat(job.before().stream(), job.after().stream())
                .forEach(leg -> jobOf.put(leg, job)));
    sources.putAll(
        Likeness.pair(
            fresh(after.stream().flatMap(JobGraph::legs)),
            vacant(before.stream().flatMap(JobGraph::legs)),
            (leg, old) ->
                jobOf.containsKey(leg) && Objects.equals(jobOf.get(leg), jobOf.get(old))
                    ? 0
                    : likeness(leg, old)));
    jobs.forEach(this::pool);
    for (Versions job : jobs) {
      if (fresh(job.after().stream()).isEmpty()) {
        understudies.putAll(
            Likeness.pair(
                new ArrayList<>(job.after()), vacant(job.before().stream()), LegMatcher::byName));
      }
    }
  }

  private static boolean isComputed(Leg leg) {
    return Matrix.isComputed(leg.job().matrix())
        || leg.job().caller().filter(LegMatcher::isComputed).isPresent();
  }

  private static double byName(Leg leg, Leg old) {
    return 1 + Likeness.of(Likeness.words(leg.name()), Likeness.words(old.name()));
  }

  private static Map<String, List<Leg>> byJob(List<JobGraph> graphs) {
    return graphs.stream()
        .flatMap(JobGraph::legs)
        .collect(
            groupingBy(
                leg -> leg.job().graph().file().path() + " " + leg.job().path(),
                LinkedHashMap::new,
                toList()));
  }

  /** A job is the one at its place, or else one that is gone and had much the same steps. */
  private static List<Versions> pairJobs(
      Map<String, List<Leg>> before, Map<String, List<Leg>> after) {
    List<Versions> jobs = new ArrayList<>();
    List<List<Leg>> fresh = new ArrayList<>();
    after.forEach(
        (place, legs) ->
            Optional.ofNullable(before.get(place))
                .filter(old -> !onlyReportsFor(legs.get(0), old.get(0)))
                .ifPresentOrElse(
                    old -> jobs.add(new Versions(requireNonNull(before.remove(place)), legs)),
                    () -> fresh.add(legs)));
    List<List<Leg>> inOrder = List.copyOf(fresh);
    IdentityHashMap<List<Leg>, List<Leg>> renamed =
        Likeness.pair(
            fresh,
            new ArrayList<>(before.values()),
            (legs, old) -> {
              double steps = Likeness.of(Likeness.workOf(legs.get(0)), Likeness.workOf(old.get(0)));
              boolean sameId = legs.get(0).job().id().equals(old.get(0).job().id());
              boolean sameAxes = axes(legs).keySet().equals(axes(old).keySet());
              return steps >= ALIKE && (sameId || sameAxes || hasShards(legs))
                  ? steps + (sameId ? 1 : 0)
                  : 0;
            });
    inOrder.stream()
        .filter(renamed::containsKey)
        .forEach(legs -> jobs.add(new Versions(requireNonNull(renamed.get(legs)), legs)));
    return jobs;
  }

  /** A job that is sharded often leaves its name to one that only reports for the shards. */
  private static boolean onlyReportsFor(Leg leg, Leg old) {
    return leg.role() == JobRole.PLUMBING && old.role() != JobRole.PLUMBING;
  }

  /** A leg's values by their axes alone, so that a renamed job or caller leaves them the same. */
  private static Map<String, String> values(Leg leg) {
    return leg.allValues().entrySet().stream()
        .collect(
            toMap(
                value -> value.getKey().replaceFirst("^[^.]*\\.", ""),
                Map.Entry::getValue,
                (outer, inner) -> outer + ", " + inner));
  }

  private static Map<String, Set<String>> axes(List<Leg> legs) {
    return legs.stream()
        .flatMap(leg -> values(leg).entrySet().stream())
        .collect(groupingBy(Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, toSet())));
  }

  private static boolean hasShards(List<Leg> legs) {
    return axes(legs).values().stream()
        .anyMatch(values -> values.size() > 1 && Matrix.countsUp(values));
  }

  /** With another number of shards, even shard 1 does other work than before. */
  private static boolean isResharded(Versions job) {
    Map<String, Set<String>> before = axes(job.before());
    Map<String, Set<String>> after = axes(job.after());
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .anyMatch(
            axis -> {
              Set<String> old = before.getOrDefault(axis, Set.of("1"));
              Set<String> now = after.getOrDefault(axis, Set.of("1"));
              return old.size() != now.size()
                  && Matrix.countsUp(old)
                  && Matrix.countsUp(now)
                  && (now.size() > old.size() || sharesOutAnew(job));
            });
  }

  /** Fewer shards do all the work only if something tells them their number. */
  private static boolean sharesOutAnew(Versions job) {
    Yaml before = Yaml.Mapping.from(job.before().get(0).job().yaml()).without("strategy");
    Yaml after = Yaml.Mapping.from(job.after().get(0).job().yaml()).without("strategy");
    return !before.hasContentOf(after)
        || after.toString().contains("job-total")
        || axes(job.after()).values().stream()
            .flatMap(Set::stream)
            .anyMatch(value -> value.matches("\\d+/\\d+"))
        || axes(job.after()).keySet().stream()
            .anyMatch(axis -> axis.matches("(?i).*(total|count|splits|shards).*"));
  }

  private double likeness(Leg leg, Leg old) {
    double steps =
        Likeness.of(
            work.computeIfAbsent(leg, Likeness::workOf),
            work.computeIfAbsent(old, Likeness::workOf));
    Set<String> name = Likeness.words(leg.name());
    Set<String> oldName = Likeness.words(old.name());
    boolean named = steps > 0 && name.containsAll(oldName);
    return steps >= ALIKE || named || (leg.name().equals(old.name()) && !onlyReportsFor(leg, old))
        ? steps
            + Likeness.of(name, oldName)
            + (named ? 1 : 0)
            + (leg.runsOn().equals(old.runsOn()) ? 0.1 : 0)
        : 0;
  }

  /** Legs stand in only for those that agree with them on the axes that did not change. */
  private void pool(Versions job) {
    if (fresh(job.after().stream()).isEmpty()) {
      return;
    }
    Map<String, Set<String>> before = axes(job.before());
    Map<String, Set<String>> after = axes(job.after());
    Function<Leg, Object> unchanged =
        leg ->
            values(leg).entrySet().stream()
                .filter(
                    value -> Objects.equals(before.get(value.getKey()), after.get(value.getKey())))
                .collect(toSet());
    for (List<Leg> legs :
        job.after().stream()
            .collect(groupingBy(unchanged, LinkedHashMap::new, toList()))
            .values()) {
      List<Leg> peers =
          job.before().stream()
              .filter(old -> unchanged.apply(old).equals(unchanged.apply(legs.get(0))))
              .toList();
      List<Leg> added = fresh(legs.stream());
      List<Leg> replaced = vacant(peers.stream());
      boolean shards = isResharded(job) && !replaced.isEmpty();
      if (!shards && added.size() <= replaced.size()) {
        sources.putAll(Likeness.pair(added, replaced, LegMatcher::byName));
      } else if (!added.isEmpty()) {
        List<Leg> kept =
            (peers.isEmpty() ? job.before() : peers)
                .stream().filter(old -> !replaced.contains(old)).toList();
        pools.add(
            new Pool(
                shards ? Pool.Kind.SHARDS : kindOf(legs.size() > 1 ? legs : job.after()),
                added,
                replaced,
                kept));
      }
    }
  }

  /** Versions make variants even where a command reads them. */
  private static Pool.Kind kindOf(List<Leg> legs) {
    boolean versions =
        axes(legs).values().stream()
            .filter(values -> values.size() > 1)
            .flatMap(Set::stream)
            .allMatch(VERSION.asMatchPredicate());
    long commands =
        legs.stream()
            .map(
                leg ->
                    List.of(
                        Likeness.workOf(leg),
                        leg.steps().stream()
                            .filter(Step::isWork)
                            .map(step -> step.yaml().get("env"))
                            .flatMap(env -> Stream.of(env, leg.job().yaml().get("env")))
                            .map(env -> leg.scope().partly(env).toString())
                            .toList()))
            .distinct()
            .count();
    return commands > 1 && !versions ? Pool.Kind.PARTS : Pool.Kind.VARIANTS;
  }

  private List<Leg> fresh(Stream<Leg> legs) {
    return legs.filter(leg -> !sources.containsKey(leg)).collect(toCollection(ArrayList::new));
  }

  private List<Leg> vacant(Stream<Leg> legs) {
    Set<Leg> taken = new HashSet<>(sources.values());
    computed.values().forEach(taken::addAll);
    return legs.filter(leg -> !taken.contains(leg)).collect(toCollection(ArrayList::new));
  }
}
