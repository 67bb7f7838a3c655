package org.specklet.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.specklet.core.store.AtomicFile;

/** Headless Chromium, in a zone that is not UTC. With {@code -Dspecklet.screenshots=DIR} it keeps pictures of what it checks. */
public final class Browser implements AutoCloseable {
    private static final int PHONE = 360;
    private static final int DESK = 1200;
    /** The first word that wraps in its middle, or null. One that is wider than its whole box may. */
    private static final String BROKEN_WORD = """
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            for (let node; node = walker.nextNode();) {
              for (const word of node.parentElement.closest(".spoken, style, code, svg") ? [] : node.data.matchAll(/\\p{L}{2,24}/gu)) {
                const range = document.createRange();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                const boxes = [...range.getClientRects()];
                if (boxes.some(box => Math.abs(box.top - boxes[0].top) > 3 && Math.abs(box.left - boxes[0].left) > 3)) {
                  return word[0];
                }
              }
            }
            return null;
            """;

    private final ChromeDriver driver;

    public Browser(Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--hide-scrollbars",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .build(),
                options);
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Kolkata"));
        resize(DESK, 900);
    }

    public void open(String url) {
        driver.get("about:blank");
        driver.manage().logs().get("browser");
        driver.get(url);
    }

    public Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** The text of each element that matches. */
    public List<String> texts(String selector) {
        List<?> texts = (List<?>)
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    public String text(String selector) {
        return String.join("\n", texts(selector));
    }

    public void awaitText(String selector, String part) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(text(selector)).contains(part));
    }

    /** Asserts that at both widths nothing sticks out or breaks a word, and that the page has had no error but a lost device. */
    public void inspect(String name) {
        for (int width : List.of(PHONE, DESK)) {
            resize(width, 900);
            keepPicture(name, width);
            assertThat(script("return document.documentElement.scrollWidth"))
                    .as(name)
                    .isEqualTo((long) width);
            assertThat(script(BROKEN_WORD)).as(name).isNull();
        }
        assertThat(
                        script(
                                "return performance.getEntriesByType('resource').every(each => each.name.startsWith(location.origin))"))
                .isEqualTo(true);
        assertThat(driver.manage().logs().get("browser").getAll())
                .allMatch(entry -> entry.getMessage().contains("/state - Failed to load"));
    }

    private void keepPicture(String name, int width) {
        String folder = System.getProperty("specklet.screenshots");
        if (folder != null) {
            resize(
                    width,
                    ((Number) script("return Math.ceil(document.documentElement.getBoundingClientRect().height)"))
                            .intValue());
            byte[] picture = driver.getScreenshotAs(OutputType.BYTES);
            AtomicFile.write(Path.of(folder, name + "-" + width + ".png"), out -> out.write(picture));
        }
    }

    private void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
