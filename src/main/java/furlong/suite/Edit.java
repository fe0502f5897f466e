package furlong.suite;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** One scripted change to a fixture. {@code where} is the file and line that declare it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "verb")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Edit.Append.class, name = "append"),
  @JsonSubTypes.Type(value = Edit.Create.class, name = "create"),
  @JsonSubTypes.Type(value = Edit.Delete.class, name = "delete"),
  @JsonSubTypes.Type(value = Edit.Rename.class, name = "rename"),
  @JsonSubTypes.Type(value = Edit.Replace.class, name = "replace")
})
public sealed interface Edit {
  String where();

  String path();

  record Append(String where, String path, String text) implements Edit {}

  record Create(String where, String path, String text) implements Edit {}

  record Delete(String where, String path) implements Edit {}

  record Rename(String where, String path, String to) implements Edit {}

  record Replace(String where, String path, String find, String text) implements Edit {}
}
