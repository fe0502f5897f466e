package furlong.model;

/**
 * A number that a command printed about itself, such as one benchmark's time.
 *
 * @param value 0 or more
 * @param unit {@link #NANOSECONDS}, or empty where the user's own pattern found the number
 */
public record Figure(String name, double value, String unit, boolean moreIsBetter) {
  public static final String NANOSECONDS = "ns/op";
}
