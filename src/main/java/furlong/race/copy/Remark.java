package furlong.race.copy;

/**
 * Words about a part of a workflow.
 *
 * @param place the file and line of that part; empty if the words are about no one line
 */
public record Remark(String words, String place) {
  /** The same remark, after the first words of a longer sentence. */
  Remark after(String opening) {
    return new Remark(opening + words, place);
  }

  public String text() {
    return place.isEmpty() ? words : words + " (" + place + ")";
  }
}
