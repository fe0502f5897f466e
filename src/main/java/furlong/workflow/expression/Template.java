package furlong.workflow.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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

  private static final Set<String> STATUS = Set.of("always", "cancelled", "failure", "success");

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
    if (key.equals("if") && texts.size() == 2) {
      // A block scalar ends in a line end, which its author did not mean as text.
      texts.replaceAll(String::strip);
    }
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

  /** Text around an expression makes the whole a string, and so a condition that is always true. */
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

  /**
   * The keys of a context that are read, in lower case and joined by dots, as in {@code
   * build.outputs.tag}; {@code *} where a key may be any.
   */
  public List<String> pathsOf(String context) {
    return parts()
        .filter(part -> part instanceof Expression.Reference read && read.context().equals(context))
        .map(
            read ->
                read.operands().isEmpty()
                    ? "*"
                    : read.operands().stream()
                        .map(
                            key ->
                                key instanceof Expression.Literal name
                                    ? name.value().asText()
                                    : "*")
                        .collect(Collectors.joining("."))
                        .toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Whether it calls {@code always()} or the like, and so may hold after a failure. */
  public boolean checksStatus() {
    return parts()
        .anyMatch(part -> part instanceof Expression.Call call && STATUS.contains(call.function()));
  }

  /**
   * The same with every settled value written as a constant; this very template if there is none.
   *
   * @param condition whether only its truth matters
   */
  public Template settle(Contexts contexts, boolean condition) {
    List<String> settled = new ArrayList<>(sources);
    for (int i = 0; i < sources.size(); i++) {
      Expression simpler =
          Simplifier.simplify(expressions.get(i), contexts, condition && isOneExpression());
      if (!simpler.equals(expressions.get(i))) {
        String source = Printer.print(simpler);
        // On its own, null is the empty string, which linters prefer.
        settled.set(i, source.equals("null") ? " '' " : " " + source + " ");
      }
    }
    if (settled.equals(sources)) {
      return this;
    }
    Template result = new Template(texts, settled, false);
    // Without a status function, GitHub would add success().
    return condition
            && checksStatus()
            && !result.checksStatus()
            && result.evaluate(contexts).mayBeTrue()
        ? parse(
            "",
            result.constant().isPresent()
                ? "${{ always() }}"
                : "${{ always() && " + result.asOperand() + " }}")
        : result;
  }

  /** Its value, if it is one expression and that is a constant. */
  public Optional<JsonNode> constant() {
    return isOneExpression()
        ? Optional.ofNullable(evaluate(Contexts.UNKNOWN).json())
        : Optional.empty();
  }

  /** As a workflow would spell it. */
  public String text() {
    return text(expression -> Optional.empty());
  }

  /** The same, with what is certain as plain text, and the rest still in braces. */
  public String text(Contexts contexts) {
    return text(
        expression ->
            certain(expression, contexts)
                .filter(
                    text -> !text.contains("{{") && !text.endsWith("$") && !text.startsWith("{")));
  }

  /** The same, with a placeholder for the rest. */
  public String text(Contexts contexts, String placeholder) {
    return text(expression -> certain(expression, contexts).or(() -> Optional.of(placeholder)));
  }

  /**
   * The same, with the words that each uncertain expression may come to, as far as it spells them.
   */
  public String guess(Contexts contexts) {
    return text(
        expression -> certain(expression, contexts).or(() -> Optional.of(choices(expression))));
  }

  private static String choices(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return Operations.text(literal.value());
    } else if (expression instanceof Expression.Call call && call.name().equals("&&")) {
      return choices(call.operands().get(1));
    } else if (expression instanceof Expression.Call call && call.name().equals("||")) {
      return choices(call.operands().get(0)) + " " + choices(call.operands().get(1));
    }
    return "X";
  }

  private static Optional<String> certain(Expression expression, Contexts contexts) {
    return Optional.ofNullable(Evaluator.evaluate(expression, contexts).asText().json())
        .map(JsonNode::asText);
  }

  private String text(Function<Expression, Optional<String>> plain) {
    StringBuilder out = new StringBuilder(texts.get(0));
    for (int i = 0; i < sources.size(); i++) {
      out.append(
              plain
                  .apply(expressions.get(i))
                  .orElse(bare ? sources.get(i) : OPEN + sources.get(i) + CLOSE))
          .append(texts.get(i + 1));
    }
    return out.toString();
  }

  /** Every expression, at any depth. */
  private Stream<Expression> parts() {
    List<Expression> parts = new ArrayList<>(expressions);
    for (int i = 0; i < parts.size(); i++) {
      parts.addAll(parts.get(i).operands());
    }
    return parts.stream();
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
