package furlong.workflow.expression;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one expression by recursive descent. */
final class Parser {
  /** GitHub's own limits are 21,000 characters and 50 levels. */
  private static final int MOST_CHARACTERS = 21_000;

  private static final int MOST_DEPTH = 50;
  private static final int MOST_TOKENS = 2_000;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:'[^']*+')++|[A-Za-z_][\\w-]*+|[-+]?(?:0x\\p{XDigit}++|\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)|[=!<>]=|&&|\\|\\||\\S");

  /** Loosest first. */
  static final List<Set<String>> OPERATORS =
      List.of(Set.of("||"), Set.of("&&"), Set.of("==", "!="), Set.of("<", "<=", ">", ">="));

  private final Deque<String> tokens = new ArrayDeque<>();

  private Parser() {}

  static Expression parse(String source) {
    if (source.length() > MOST_CHARACTERS) {
      throw new ExpressionException("it is longer than the limit of 21,000 characters");
    }
    Parser parser = new Parser();
    TOKEN.matcher(source).results().forEach(token -> parser.tokens.add(token.group()));
    if (parser.tokens.size() > MOST_TOKENS) {
      throw new ExpressionException("it has more than the limit of 2,000 tokens");
    }
    Expression expression = parser.binary(0, 0);
    if (!parser.tokens.isEmpty()) {
      throw unexpected(parser.next());
    }
    return expression;
  }

  private Expression binary(int level, int depth) {
    if (level == OPERATORS.size()) {
      return unary(depth);
    }
    Expression left = binary(level + 1, depth);
    while (!tokens.isEmpty() && OPERATORS.get(level).contains(tokens.getFirst())) {
      left = new Expression.Call(next(), List.of(left, binary(level + 1, depth)));
    }
    return left;
  }

  private Expression unary(int depth) {
    if (depth > MOST_DEPTH) {
      throw new ExpressionException("it is nested deeper than the limit of 50 levels");
    }
    if (accept("!")) {
      return new Expression.Call("!", List.of(unary(depth + 1)));
    }
    Expression value = primary(depth);
    for (Expression key = key(depth); key != null; key = key(depth)) {
      value =
          value instanceof Expression.Reference reference
              ? new Expression.Reference(
                  reference.context(),
                  Stream.concat(reference.operands().stream(), Stream.of(key)).toList())
              : new Expression.Member(List.of(value, key));
    }
    return value;
  }

  private @Nullable Expression key(int depth) {
    if (accept(".")) {
      return accept("*")
          ? new Expression.Every()
          : new Expression.Literal(new TextNode(name(next())));
    }
    if (accept("[")) {
      Expression key = accept("*") ? new Expression.Every() : binary(0, depth + 1);
      expect("]");
      return key;
    }
    return null;
  }

  private Expression primary(int depth) {
    String token = next();
    if (token.equals("(")) {
      Expression inner = binary(0, depth + 1);
      expect(")");
      return inner;
    }
    if (token.length() > 1 && token.startsWith("'")) {
      return new Expression.Literal(
          new TextNode(token.substring(1, token.length() - 1).replace("''", "'")));
    }
    if (token.matches("[-+]?\\d.*")) {
      return new Expression.Literal(new DoubleNode(Operations.number(new TextNode(token))));
    }
    String name = name(token);
    if (accept("(")) {
      List<Expression> arguments = new ArrayList<>();
      while (!accept(")")) {
        if (!arguments.isEmpty()) {
          expect(",");
        }
        arguments.add(binary(0, depth + 1));
      }
      return new Expression.Call(name, arguments);
    }
    String word = name.toLowerCase(Locale.ROOT);
    return switch (word) {
      case "true", "false" -> new Expression.Literal(BooleanNode.valueOf(word.equals("true")));
      case "null" -> new Expression.Literal(NullNode.getInstance());
      default -> new Expression.Reference(word, List.of());
    };
  }

  private static String name(String token) {
    if (!token.matches("[A-Za-z_].*")) {
      throw unexpected(token);
    }
    return token;
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw new ExpressionException("it ends too soon");
    }
    return tokens.removeFirst();
  }

  private boolean accept(String token) {
    boolean found = token.equals(tokens.peekFirst());
    if (found) {
      tokens.removeFirst();
    }
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw unexpected(next());
    }
  }

  private static ExpressionException unexpected(String token) {
    return new ExpressionException("unexpected " + token);
  }
}
