package furlong.support.process;

import java.util.List;
import java.util.regex.Pattern;

/** What well-known tokens look like, wherever they came from. */
final class TokenShapes {
  private static final String PASSWORD = "[^\\s'\"$*][^\\s'\"]{7,200}+";
  private static final List<Shape> SHAPES =
      List.of(
          token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "\\w{20,}+(?:\\.[\\w-]{10,}+)*"),
          token("glpat- gldt- glrt- glptt-", "[\\w.-]{20,}"),
          token("npm_ hf_ dop_v1_ bkua_ rubygems_", "[A-Za-z0-9]{30,}"),
          token("pypi-AgE dckr_pat_ hvs. sntrys_ CCIPAT_", "[\\w=-]{20,}"),
          token("AKIA ASIA", "[A-Z0-9]{16}\\b"),
          token("AIza ya29.", "[\\w-]{30,}"),
          token("xoxb- xoxp- xoxa- xoxs- xapp-", "[\\w-]{10,}"),
          token("sk_live_ rk_live_ sk_test_", "\\w{16,}"),
          token("sk-", "(?:(?:ant|proj|svcacct)-[\\w-]{20,}|[A-Za-z0-9]{32,})"),
          token("eyJ", "[\\w-]{8,4000}+\\.eyJ[\\w-]{8,}+\\.[\\w-]{8,}"),
          // A password may hold @ or /, but digits before a slash are a port.
          after(
              "://",
              "://[^\\s/:@]{0,200}+:",
              "(?![\\d${}]+/)[^\\s/@$*](?:[^\\s/]{2,500}|[^\\s@'\"]{2,100})(?=@)"),
          after("@tcp(", "\\w:", "[^\\s:$*]{8,200}(?=@tcp\\()"),
          after("curl ", "\\s(?:-u|--user) ['\"]?[^\\s:]{1,200}+:", PASSWORD),
          after("mysql", "\\bmysql[^|;&\\n]{0,200} -p['\"]?", PASSWORD),
          after("sshpass ", "sshpass -p ?['\"]?", PASSWORD),
          after("assword>", "<\\w{0,20}[pP]assword>", "[^\\s<$*][^<\\n]{7,200}+(?=</)"),
          after(
              "://",
              "https?://",
              "(?:[\\w.~%+=-]{8,500}+(?=@)|[\\w.~%+=-]{20,500}+(?=:[^\\s/@]{0,500}+@))"),
          after(
              "uthorization:",
              "uthorization: {0,3}(?i:bearer|basic|token) {1,3}",
              "[\\w.~+/=-]{8,}"),
          after(
              "KEY-----",
              "BEGIN [A-Z ]{0,20}PRIVATE KEY-----\\s",
              "[\\w+/=\\s]{40,}(?=\\s-----END|$)"));

  private TokenShapes() {}

  /**
   * One kind of token. Logs are masked while a command is timed, so the pattern is tried only on
   * text that holds a clue, which is many times quicker to find. The pattern's first group is not
   * masked.
   */
  private record Shape(List<String> clues, String pattern) {}

  static String hide(String text, String mask) {
    String hidden = text;
    for (Shape shape : SHAPES) {
      for (String clue : shape.clues()) {
        if (hidden.contains(clue)) {
          hidden = Pattern.compile(shape.pattern()).matcher(hidden).replaceAll("$1" + mask);
          break;
        }
      }
    }
    return hidden;
  }

  private static Shape token(String prefixes, String rest) {
    String any = prefixes.replace(".", "\\.").replace(' ', '|');
    return new Shape(List.of(prefixes.split(" ")), "()(?<![a-z]{2})(?:" + any + ")" + rest);
  }

  private static Shape after(String clue, String kept, String secret) {
    return new Shape(List.of(clue), "(" + kept + ")" + secret);
  }
}
