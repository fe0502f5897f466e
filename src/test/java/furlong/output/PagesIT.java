package furlong.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Media;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens the pages in Debian's Chromium. */
class PagesIT {
  private static Playwright playwright;
  private static Browser browser;

  private final List<String> faults = new ArrayList<>();
  private Cli user;
  private BrowserContext context;

  @BeforeAll
  static void launch() {
    playwright = Playwright.create();
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions().setExecutablePath(Path.of("/usr/bin/chromium")));
  }

  @AfterAll
  static void quit() {
    playwright.close();
  }

  @BeforeEach
  void home(@TempDir Path home) {
    user = new Cli(home);
  }

  @AfterEach
  void noRequestErrorOrDialog() {
    context.close();
    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(SamplePage.class)
  void isAccessibleOnADeskAndOnADarkPhone(SamplePage sample) {
    Page page = open(sample.write(user), true);
    page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)");

    assertThat(page.locator(".answer").innerText()).isNotBlank();
    assertThat(seriousFaults(page)).isEmpty();
    String light = background(page);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    page.setViewportSize(360, 700);
    assertThat(background(page)).isNotEqualTo(light);
    assertThat(seriousFaults(page)).isEmpty();
    assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(360);
  }

  @Test
  void withScriptsOffTheFiguresEqualTheJsons() {
    Page page = open(SamplePage.TWELVE_ARMS.write(user), false);
    JsonNode json = user.run("compare", "results.json", "--format", "json").json();
    Locator rows = times(page).locator("tbody tr");

    assertThat(page.locator("h2").allInnerTexts())
        .containsExactly(
            "Time against cost",
            "Against the baseline",
            "Where the time goes",
            "Every attempt",
            "Figures",
            "Method",
            "Caveats");
    assertThat(page.locator(".answer").innerText()).isEqualTo(json.get("summary").asText());
    assertThat(page.locator("button").count()).isZero();
    assertThat(page.locator("svg a[href^='https://ci.example/']").count())
        .isEqualTo(json.at("/method/attempts").asInt());
    assertThat(json.get("comparisons")).hasSize(11);
    for (int arm = 1; arm < 12; arm++) {
      JsonNode found = json.get("comparisons").get(arm - 1);
      JsonNode summary = json.at("/cells/0/arms").get(arm);
      assertThat(rows.nth(arm).locator("td").allInnerTexts())
          .startsWith(
              found.get("arm").asText(),
              found.get("finding").asText(),
              Units.ratio(found.get("ratio").asDouble()),
              Units.ratio(found.get("low").asDouble())
                  + " to "
                  + Units.ratio(found.get("high").asDouble()),
              summary.get("passed") + "/" + summary.get("attempts"),
              Units.seconds(summary.get("median").asDouble()),
              Units.seconds(summary.get("mean").asDouble()));
    }
  }

  @Test
  void aCommandIsCopiedByKeyboardAndAPhoneCanSort() {
    user.run("audit", "--example", "--out", "audit.html").succeeds();
    Page page = open(user.path("audit.html"), true);
    context.grantPermissions(List.of("clipboard-read", "clipboard-write"));
    page.setViewportSize(360, 700);
    Locator command = page.locator(".command").first();

    command.locator("button").press("Enter");

    page.waitForCondition(() -> command.locator("button").innerText().equals("Copied"));
    assertThat(page.evaluate("navigator.clipboard.readText()"))
        .isEqualTo(command.locator("code").innerText());
    assertThat(page.locator("th button").last().isVisible()).isTrue();
  }

  @Test
  void sortsByKeyboardOnTheFigureAndNotItsText() {
    Recording batch =
        new Recording()
            .arm("a", 59, 59, 59)
            .arm("b", 600, 600, 600)
            .arm("none", -1, -1, -1)
            .arm("c", 0.9, 0.9, 0.9);
    Page page = open(SamplePage.compare(user, batch), true);
    Locator names = times(page).locator("tbody td:first-child");
    for (int tabs = 0;
        tabs < 50 && !page.evaluate("document.activeElement.textContent").equals("Median");
        tabs++) {
      page.keyboard().press("Tab");
    }

    page.keyboard().press("Enter");
    assertThat(names.allInnerTexts()).containsExactly("c", "a", "b", "none");
    page.keyboard().press("Space");
    assertThat(names.allInnerTexts()).containsExactly("b", "a", "c", "none");
    assertThat(page.locator("th[aria-sort=descending]").allInnerTexts()).containsExactly("Median");
  }

  @Test
  void usersTextStaysText() {
    Page page = open(SamplePage.AWKWARD_NAMES.write(user), true);

    assertThat(page.locator("img, a").count()).isZero();
    assertThat(times(page).innerText()).contains(Text.printable(FormatsTest.MARKUP));
  }

  @Test
  void printsOnWhiteWithNothingFoldedAway() {
    Page page = open(SamplePage.TWELVE_ARMS.write(user), false);
    Locator folded = page.locator("details table").first();

    assertThat(folded.isVisible()).isFalse();
    // Playwright lowers the case of PRINT in the default locale, which in Turkish loses the i.
    Locale locale = Locale.getDefault();
    Locale.setDefault(Locale.ROOT);
    try {
      page.emulateMedia(
          new Page.EmulateMediaOptions().setMedia(Media.PRINT).setColorScheme(ColorScheme.DARK));
    } finally {
      Locale.setDefault(locale);
    }
    assertThat(folded.isVisible()).isTrue();
    assertThat(background(page)).isEqualTo("rgb(255, 255, 255)");
  }

  private Page open(Path file, boolean scripts) {
    context =
        browser.newContext(
            new Browser.NewContextOptions().setJavaScriptEnabled(scripts).setOffline(true));
    context.setDefaultTimeout(120_000);
    Page page = context.newPage();
    page.onRequest(
        request -> {
          if (!request.isNavigationRequest()) {
            faults.add("request for " + request.url());
          }
        });
    page.onConsoleMessage(message -> faults.add("console: " + message.text()));
    page.onPageError(faults::add);
    page.onDialog(dialog -> faults.add("dialog: " + dialog.message()));
    page.navigate(file.toUri().toString());
    return page;
  }

  private static Locator times(Page page) {
    return page.locator("table[aria-label$='Time (verdict)']");
  }

  private static String background(Page page) {
    return (String) page.evaluate("getComputedStyle(document.body).backgroundColor");
  }

  private static List<String> seriousFaults(Page page) {
    var results = new AxeBuilder(page).setLegacyMode(true).analyze();
    assertThat(results.getPasses()).as("checks that ran").isNotEmpty();
    return results.getViolations().stream()
        .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
        .map(rule -> rule.getId() + ": " + rule.getNodes().get(0).getHtml())
        .toList();
  }
}
