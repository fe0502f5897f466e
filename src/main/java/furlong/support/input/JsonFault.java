package furlong.support.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;

/** The JSON parser's complaints, without its advice to programmers. */
public final class JsonFault {
  private JsonFault() {}

  public static String of(IOException error) {
    if (!(error instanceof JsonProcessingException json)) {
      return String.valueOf(error.getMessage());
    }
    String message =
        json.getOriginalMessage()
            .replaceAll(
                ", from `[^`]*`|: enable `.*| \\((for \\w+ starting|start marker) at .*| \\(not recognized as one since .*",
                "")
            .replaceAll("\\p{Cc}", "?");
    return (error instanceof StreamConstraintsException ? "past a limit: " : "not valid JSON: ")
        + message;
  }
}
