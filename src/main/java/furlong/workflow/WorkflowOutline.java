package furlong.workflow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow's file says today, as far as it bears on its history.
 *
 * @param events those that start it
 * @param cancelsInProgress whether its {@code concurrency} can cancel a run
 * @param pushesEveryBranch whether a push to any topic branch starts it
 */
public record WorkflowOutline(
    String path,
    String name,
    Set<String> events,
    boolean cancelsInProgress,
    boolean pushesEveryBranch,
    List<Job> jobs) {

  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{.*?}}", Pattern.DOTALL);

  /** GitHub cuts a long name, and ends it so. */
  private static final String CUT = "...";

  /**
   * One entry of {@code jobs}, which a matrix can make into many.
   *
   * @param path of the file that defines it
   * @param name as written, with its expressions; its id if it has none
   * @param timeout its {@code timeout-minutes} as written; empty if it has none
   * @param runsOn its one label as written; empty if it has several or a group
   * @param labels in lower case, all that it may run on: the words of its runs-on and its matrix
   * @param needsDocker whether it cannot run in a container without Docker
   * @param uncached its set-up action whose cache could be turned on; empty if none
   * @param installSteps the names under which GitHub shows its steps that install dependencies
   * @param calls whether it calls a workflow
   * @param called that workflow, if it is in the checkout
   */
  public record Job(
      String path,
      String id,
      String name,
      List<String> needs,
      String timeout,
      String runsOn,
      Set<String> labels,
      boolean cancelsInProgress,
      boolean deploys,
      boolean needsDocker,
      String uncached,
      List<String> installSteps,
      boolean calls,
      @Nullable WorkflowOutline called) {}

  /**
   * The entry of this file behind a job as GitHub shows it. Where two names fit equally well, the
   * runner must tell them apart.
   */
  public Optional<Job> entry(String shown, List<String> ranOn) {
    Job best = null;
    int most = -1;
    for (Job job : jobs) {
      int byName = job.calls() ? fit(job, caller(job, shown)) : fit(job, shown);
      boolean byRunner =
          ranOn.stream().anyMatch(label -> job.labels().contains(label.toLowerCase(Locale.ROOT)));
      int fit = 2 * byName + (byRunner ? 1 : 0);
      if (fit >= 0 && fit >= most) {
        best = fit > most ? job : null;
        most = fit;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The job that has its steps, which is in another file if the entry calls one. */
  public Optional<Job> definition(String shown, List<String> ranOn) {
    return entry(shown, ranOn)
        .flatMap(
            job ->
                job.calls()
                    ? Optional.ofNullable(job.called())
                        .flatMap(
                            called ->
                                called.definition(
                                    shown.substring(caller(job, shown).length() + " / ".length()),
                                    ranOn))
                    : Optional.of(job));
  }

  /** The ids of all that must end before a job can begin. */
  public Set<String> before(Job job) {
    Set<String> found = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(job.needs());
    while (!open.isEmpty()) {
      String id = open.pop();
      if (found.add(id)) {
        jobs.stream()
            .filter(each -> each.id().equals(id))
            .forEach(each -> open.addAll(each.needs()));
      }
    }
    return found;
  }

  /** A called workflow's job is shown as {@code caller / job}. Empty if this is not the caller. */
  private static String caller(Job job, String shown) {
    for (int at = shown.indexOf(" / "); at > 0; at = shown.indexOf(" / ", at + 1)) {
      if (fit(job, shown.substring(0, at)) >= 0) {
        return shown.substring(0, at);
      }
    }
    return "";
  }

  /** How many characters of a name the job's own text explains; -1 if it cannot be that job's. */
  private static int fit(Job job, String shown) {
    String[] parts = EXPRESSION.split(job.name().strip(), -1);
    int literal = String.join("", parts).length();
    if (shown.isEmpty()) {
      return -1;
    } else if (matches(parts, shown)) {
      return literal;
    }
    // A matrix's values are added in brackets to a name that does not use them.
    boolean leg = shown.endsWith(")") || shown.endsWith(CUT);
    for (int at = shown.indexOf(" ("); leg && at > 0; at = shown.indexOf(" (", at + 1)) {
      if (matches(parts, shown.substring(0, at))) {
        return literal;
      }
    }
    return shown.endsWith(CUT) && !parts[0].isEmpty() && shown.startsWith(parts[0])
        ? parts[0].length()
        : -1;
  }

  /** Whether the text is these parts in order, with anything between them. */
  private static boolean matches(String[] parts, String text) {
    String last = parts[parts.length - 1];
    if (parts.length == 1) {
      return text.equals(last);
    }
    // GitHub trims a name, so a space beside an empty value may be gone.
    int at = text.startsWith(parts[0].strip()) ? parts[0].strip().length() : -1;
    for (int i = 1; at >= 0 && i < parts.length - 1; i++) {
      int found = text.indexOf(parts[i].strip(), at);
      at = found < 0 ? -1 : found + parts[i].strip().length();
    }
    return at >= 0 && text.substring(at).endsWith(last.strip());
  }
}
