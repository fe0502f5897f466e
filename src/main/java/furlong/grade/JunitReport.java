package furlong.grade;

import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads JUnit XML. The unit is a test's {@code file}, else its suite's name. */
final class JunitReport {
  private static final int MOST_DEPTH = 100;

  /**
   * These runners write one element for a test however often they try it, so a repeated name is
   * another test.
   */
  private static final Set<String> NEVER_REPEATING = Set.of("vitest tests", "jest tests");

  private final XMLStreamReader xml;
  private final UnaryOperator<String> naming;
  private final Tries tries;
  private final Map<List<String>, Integer> namesakes = new HashMap<>();
  private boolean repeatsAreTries = true;

  private JunitReport(XMLStreamReader xml, UnaryOperator<String> naming, Tries tries) {
    this.xml = xml;
    this.naming = naming;
    this.tries = tries;
  }

  static void read(InputStream in, UnaryOperator<String> naming, Tries tries)
      throws XMLStreamException {
    // A report comes from the program under test: it may not make us read a file or an address.
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    JunitReport report = new JunitReport(factory.createXMLStreamReader(in), naming, tries);
    while (report.nextChild()) {
      if (!report.atSuite()) {
        throw report.problem(
            "its root is <" + report.xml.getLocalName() + ">, not <testsuites> or <testsuite>");
      }
      report.repeatsAreTries = !NEVER_REPEATING.contains(report.attribute("name", ""));
      report.suite("", 1);
    }
  }

  private void suite(String outerName, int depth) throws XMLStreamException {
    if (depth > MOST_DEPTH) {
      throw problem("suites are nested deeper than the limit of " + MOST_DEPTH);
    }
    String name = attribute("name", outerName);
    // Playwright tells its browsers apart by the host name alone.
    String host = attribute("hostname", "");
    while (nextChild()) {
      if (atSuite()) {
        suite(name, depth + 1);
      } else if (xml.getLocalName().equals("testcase")) {
        test(attribute("file", name), name, host);
      } else {
        // A failure outside any test is a suite that did not load.
        if (atFailure() && !name.isEmpty()) {
          tries.add(naming.apply(name), true);
        }
        skipElement();
      }
    }
  }

  private void test(String unit, String suite, String host) throws XMLStreamException {
    if (unit.isEmpty()) {
      throw problem("a test has no \"file\", and its suite no \"name\"");
    }
    List<String> names =
        List.of(
            unit,
            suite,
            host,
            attribute("classname", ""),
            attribute("name", ""),
            attribute("line", ""));
    boolean named = !attribute("name", "").isEmpty();
    int namesake = repeatsAreTries ? 0 : namesakes.merge(names, 1, Integer::sum);
    boolean failed = false;
    boolean skipped = false;
    while (nextChild()) {
      failed |= atFailure();
      skipped |= xml.getLocalName().equals("skipped");
      skipElement();
    }
    if (failed || !skipped) {
      // A test with no name cannot be told from its neighbours, so none passes for another.
      tries.add(
          naming.apply(unit),
          failed,
          String.join("\0", names),
          named ? "#" + namesake : "" + failed);
    }
  }

  /** Moves to the next element within the current one, or else to the current one's end. */
  private boolean nextChild() throws XMLStreamException {
    while (xml.hasNext() && xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        return true;
      }
    }
    return false;
  }

  private void skipElement() throws XMLStreamException {
    for (int open = 1; open > 0; ) {
      open += nextChild() ? 1 : -1;
    }
  }

  private boolean atSuite() {
    return xml.getLocalName().equals("testsuite") || xml.getLocalName().equals("testsuites");
  }

  private boolean atFailure() {
    return xml.getLocalName().equals("failure") || xml.getLocalName().equals("error");
  }

  private String attribute(String name, String otherwise) {
    String value = xml.getAttributeValue(null, name);
    return value == null || value.isEmpty() ? otherwise : value;
  }

  private XMLStreamException problem(String what) {
    return new XMLStreamException("line " + xml.getLocation().getLineNumber() + ": " + what);
  }
}
