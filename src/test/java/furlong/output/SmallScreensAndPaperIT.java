package furlong.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Lays every page out in Chromium and Firefox, on a desk and on a phone. With {@code
 * -Dscreenshots=DIR} it saves what they show.
 */
class SmallScreensAndPaperIT {
  private static final String OUT_OF_VIEW =
      """
      [...document.querySelectorAll('td, .answer, .label, .figure')]
        .filter(part => part.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
        .map(part => part.textContent)
      """;

  private static Playwright playwright;
  private static Map<String, Page> tabs;

  @TempDir private Path home;

  @BeforeAll
  static void launch() {
    playwright = Playwright.create();
    Browser chromium =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions().setExecutablePath(Path.of("/usr/bin/chromium")));
    // This channel drives an ordinary Firefox, and not Playwright's own build.
    Browser firefox =
        playwright
            .firefox()
            .launch(
                new BrowserType.LaunchOptions()
                    .setChannel("moz-firefox")
                    .setExecutablePath(Path.of("/usr/bin/firefox-esr"))
                    .setFirefoxUserPrefs(Map.of("network.dns.disabled", true)));
    tabs = Map.of("chromium", chromium.newPage(), "firefox", firefox.newPage());
  }

  @AfterAll
  static void quit() {
    playwright.close();
  }

  @ParameterizedTest
  @EnumSource(SamplePage.class)
  void theAnswerIsOnTheFirstScreenAndAPhoneShowsEveryColumn(SamplePage sample) {
    Path file = sample.write(new Cli(home));
    tabs.forEach(
        (browser, page) -> {
          page.navigate(file.toUri().toString());
          for (int width : List.of(1280, 375)) {
            page.setViewportSize(width, 800);
            assertThat(page.locator(".answer").boundingBox().y).isLessThan(200);
            String directory = System.getProperty("screenshots");
            if (directory != null) {
              Path png = Path.of(directory, sample + "-" + browser + "-" + width + ".png");
              page.screenshot(new Page.ScreenshotOptions().setPath(png).setFullPage(true));
            }
          }
          page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)");
          assertThat((List<?>) page.evaluate(OUT_OF_VIEW)).as(browser).isEmpty();
        });
  }

  @Test
  void aTableKeepsItsHeadingsAfterAPageBreak() {
    Cli user = new Cli(home);
    Recording batch = new Recording();
    IntStream.range(0, 90).forEach(arm -> batch.arm("runner-" + arm, 9, 10, 11));
    Page page = tabs.get("chromium");
    page.navigate(SamplePage.compare(user, batch).toUri().toString());
    page.pdf(new Page.PdfOptions().setPath(user.path("page.pdf")));

    String[] sheets = user.exec("pdftotext", "-layout", "page.pdf", "-").out().split("\f");

    assertThat(sheets)
        .filteredOn(sheet -> sheet.contains("3/3"))
        .hasSizeGreaterThan(1)
        .allSatisfy(sheet -> assertThat(sheet).contains("Passed"));
  }
}
