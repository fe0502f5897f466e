package furlong.workflow.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;

/**
 * With {@code JAZZER_FUZZ=1} this fuzzes; otherwise it replays the saved inputs. It needs a JVM of
 * its own, since Jazzer instruments every class that it finds there.
 */
class TemplateFuzz {
  @FuzzTest(maxDuration = "60s")
  void anyTextIsReadOrRefused(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Template template;
    try {
      template = Template.parse("if", text);
    } catch (ExpressionException refused) {
      return;
    }
    TemplateTest.checkSound(template);
    Contexts noSecrets =
        (context, keys) ->
            context.equals("secrets") ? PartialValue.NULL.settled(true) : PartialValue.UNKNOWN;
    assertThat(template.settle(noSecrets, true).pathsOf("secrets")).isEmpty();
  }
}
