package furlong.github.workflow.expression;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workflow's string, with the expressions in it. */
public final class Template {
  private static final String OPEN = "${{";
  private static final String CLOSE = "}}";

  /** A closing brace inside a string literal closes nothing. */
  private static final Pattern BODY =
      Pattern.compile("(?:[^'}]++|'[^']*+'|\\}(?!\\}))*+(?=\\}\\})");

  /** The text around the expressions: one more than there are of those. */
  private final List<String> texts;

  private final List<String> sources;
  private final List<Expression> expressions;
  private final boolean bare;

  private Template(List<String> texts, List<String> sources, boolean bare) {
    this.texts = texts;
    this.sources = sources;
    this.expressions = sources.stream().map(Parser::parse).toList();
    this.bare = bare;
  }

  /**
   * Reads the value of a key. That of {@code if} is an expression even without braces.
   *
   * @throws ExpressionException if an expression is malformed
   */
  public static Template parse(String key, String text) {
    if (key.equals("if") && !text.contains(OPEN) && !text.isBlank()) {
      return new Template(List.of("", ""), List.of(text), true);
    }
    List<String> texts = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    Matcher body = BODY.matcher(text);
    int from = 0;
    for (int at = text.indexOf(OPEN); at >= 0; at = text.indexOf(OPEN, from)) {
      if (!body.region(at + OPEN.length(), text.length()).lookingAt()) {
        throw new ExpressionException("it is never closed with }}");
      }
      texts.add(text.substring(from, at));
      sources.add(body.group());
      from = body.end() + CLOSE.length();
    }
    texts.add(text.substring(from));
    return new Template(texts, sources, false);
  }

  /** The string literal that an expression reads as this text. */
  public static String quote(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** The workflow string that stands for exactly this text. */
  public static String escape(String text) {
    return text.contains(OPEN) ? OPEN + " " + quote(text) + " " + CLOSE : text;
  }

  public boolean hasExpressions() {
    return !expressions.isEmpty();
  }

  /**
   * Text around an expression makes the whole a string. So a condition with a stray space or line
   * end after its braces is always true, on GitHub as here.
   */
  public PartialValue evaluate(Contexts contexts) {
    if (expressions.isEmpty()) {
      return PartialValue.of(texts.get(0));
    }
    if (isOneExpression()) {
      return Evaluator.evaluate(expressions.get(0), contexts);
    }
    List<Expression> arguments = new ArrayList<>(expressions);
    arguments.add(0, new Expression.Literal(new TextNode(pattern())));
    return Evaluator.evaluate(new Expression.Call("format", arguments), contexts);
  }

  /** The source of one expression with the same value, which needs no parentheses around it. */
  public String asOperand() {
    if (isOneExpression()) {
      String source = sources.get(0).strip();
      return expressions.get(0) instanceof Expression.Reference ? source : "(" + source + ")";
    }
    return Stream.concat(Stream.of(quote(pattern())), sources.stream().map(String::strip))
        .collect(Collectors.joining(", ", "format(", ")"));
  }

  /** The keys of a context that are read, in lower case; {@code *} where it may be any. */
  public Set<String> keysOf(String context) {
    Set<String> keys = new LinkedHashSet<>();
    Deque<Expression> open = new ArrayDeque<>(expressions);
    while (!open.isEmpty()) {
      Expression expression = open.removeFirst();
      open.addAll(expression.operands());
      if (expression instanceof Expression.Reference reference
          && reference.context().equals(context)) {
        keys.add(
            !reference.operands().isEmpty()
                    && reference.operands().get(0) instanceof Expression.Literal key
                ? key.value().asText().toLowerCase(Locale.ROOT)
                : "*");
      }
    }
    return keys;
  }

  /** The text again, with something else wherever the context is read. */
  public String replacing(String context, String replacement) {
    StringBuilder out = new StringBuilder(texts.get(0));
    for (int i = 0; i < sources.size(); i++) {
      out.append(bare ? "" : OPEN);
      Matcher token = Parser.TOKEN.matcher(sources.get(i));
      for (String previous = ""; token.find(); previous = token.group()) {
        if (token.group().equalsIgnoreCase(context) && !previous.equals(".")) {
          token.appendReplacement(out, Matcher.quoteReplacement(replacement));
        }
      }
      token.appendTail(out).append(bare ? "" : CLOSE).append(texts.get(i + 1));
    }
    return out.toString();
  }

  private boolean isOneExpression() {
    return texts.equals(List.of("", ""));
  }

  private String pattern() {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < texts.size(); i++) {
      out.append(i == 0 ? "" : "{" + (i - 1) + "}")
          .append(texts.get(i).replace("{", "{{").replace("}", "}}"));
    }
    return out.toString();
  }
}
