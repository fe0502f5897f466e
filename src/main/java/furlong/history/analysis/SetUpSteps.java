package furlong.history.analysis;

import java.util.regex.Pattern;

/** Tells the steps that prepare a job, or tidy up after it, from its work. It goes by the name. */
final class SetUpSteps {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)^(post |complete job$|(initialize|stop) containers$)"
              + "|^(?!.*\\btest(s|ing)?\\b(?!.*\\b(dependencies|deps|tools|requirements)\\b))"
              + ".*\\b(set[ -]?up|check[ -]?out|(re)?install(ing)?|toolchain|cache|restore|bootstrap"
              + "|download[ -]artifacts?|npm ci|uv sync|mod download|cargo fetch)\\b");

  /** No set-up step needs a longer name, and the pattern is slow on one. */
  private static final int LONGEST = 120;

  private SetUpSteps() {}

  static boolean includes(String step) {
    return NAME.matcher(step.substring(0, Math.min(LONGEST, step.length()))).find();
  }
}
