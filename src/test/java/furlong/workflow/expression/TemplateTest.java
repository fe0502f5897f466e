package furlong.workflow.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The meaning of expressions, and above all that "certainly false" can be trusted. */
class TemplateTest {
  private static final List<PartialValue> SOME_VALUES =
      List.of(
          PartialValue.NULL,
          PartialValue.of(""),
          PartialValue.of("push"),
          PartialValue.of("0"),
          PartialValue.of(BooleanNode.TRUE));

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          ${{ 'Push' == 'push' }}                       => true
          ${{ null == '' && 0 == false && '0x10' == 16 }} => true
          ${{ 'true' == true }}                         => false
          ${{ !'' == true }}                            => true
          ${{ '' || 'a' && 'b' }}                       => b
          ${{ 'a' || 'b' && '' }}                       => a
          ${{ format('{{{0}}} it''s {1}', 2.0, null) }}! => {2} it's !
          ${{ fromJSON('{"A": [1, "x"]}').a[1] }}       => x
          ${{ contains(fromJSON('["ab"]'), 'a') }}      => false
          ${{ contains('AB', 'a') }}                    => true
          ${{ join(fromJSON('[{"a": 1}, {}, {"a": 2}]').*.a, '+') }} => 1+2
          ${{ '10' > 9 && 'a' < 'B' && !('x' >= 0) }}   => true
          {a}${{ '}}' }}{0}                             => {a}}}{0}
          """)
  void certainValuesFollowGitHubsRules(String text, String expected) {
    assertThat(Template.parse("", text).evaluate((context, keys) -> PartialValue.UNKNOWN).asText())
        .isEqualTo(PartialValue.of(expected));
  }

  @Property(seed = "7", tries = 300)
  void whatIsConcludedWithoutAContextHoldsWhateverItTurnsOutToBe(
      @ForAll("conditions") String condition) {
    checkSound(Template.parse("if", condition));
  }

  @Property(seed = "7", tries = 300)
  void settlingAContextChangesNoValueAndLeavesNoTraceOfIt(@ForAll("conditions") String source) {
    for (PartialValue settled : SOME_VALUES) {
      Contexts known =
          (context, keys) -> context.equals("a") ? settled.settled(true) : PartialValue.UNKNOWN;
      Template template = Template.parse("if", source);
      Template value = Template.parse("if", template.settle(known, false).text());
      Template condition = Template.parse("if", template.settle(known, true).text());
      assertThat(value.pathsOf("a")).isEmpty();
      for (PartialValue other : SOME_VALUES) {
        Contexts all = (context, keys) -> context.equals("a") ? settled : other;
        assertThat(value.evaluate(all).asText())
            .as(value.text())
            .isEqualTo(template.evaluate(all).asText());
        assertThat(condition.evaluate(all).mayBeTrue())
            .as(condition.text())
            .isEqualTo(template.evaluate(all).mayBeTrue());
      }
    }
  }

  @Property(seed = "7", tries = 200)
  void escapedTextStaysText(@ForAll String before, @ForAll String after) {
    String text = before + "${{ secrets.A }}" + after;

    assertThat(
            Template.parse("", Template.escape(text))
                .evaluate((context, keys) -> PartialValue.UNKNOWN))
        .isEqualTo(PartialValue.of(text));
  }

  @Provide
  Arbitrary<String> conditions() {
    return Arbitraries.recursive(
        () -> Arbitraries.of("a", "b.c", "'push'", "''", "0", "true", "null", "a.*.d"),
        inner ->
            Combinators.combine(
                    Arbitraries.of(
                        "(%s && %s)",
                        "(%s || %s)",
                        "(%s == %s)",
                        "(%s != %s)",
                        "(!%s && %s)",
                        "!(%s || %s)",
                        "contains(%s, %s)"),
                    inner,
                    inner)
                .as((form, left, right) -> form.formatted(left, right)),
        1,
        4);
  }

  static void checkSound(Template template) {
    PartialValue concluded = template.evaluate((context, keys) -> PartialValue.UNKNOWN);
    for (PartialValue first : SOME_VALUES) {
      for (PartialValue others : SOME_VALUES) {
        PartialValue actual =
            template.evaluate((context, keys) -> context.equals("a") ? first : others);
        assertThat(concluded.mayBeTrue() || !actual.mayBeTrue())
            .as("certainly false, yet %s", actual)
            .isTrue();
        assertThat(concluded.json()).isIn(null, actual.json());
      }
    }
  }
}
