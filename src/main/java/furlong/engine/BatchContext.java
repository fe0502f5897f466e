package furlong.engine;

import furlong.suite.Suite;
import furlong.support.process.Environment;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a driver is given for one batch.
 *
 * @param id unique, such as {@code 20270101-120000-3fa9c1}
 * @param logs a private directory that outlives the batch; the first to write there makes it
 * @param scratch a private directory that is removed after {@link Driver#close}; the first to use
 *     it makes it
 * @param suite loads the suite on first use; only cells need it
 * @param say shows the user a line without disturbing the progress bar
 * @param wake makes the scheduler poll now; any thread may call it
 */
public record BatchContext(
    String id,
    Work work,
    Environment environment,
    Notes notes,
    Path logs,
    Path scratch,
    Supplier<Suite> suite,
    Consumer<String> say,
    Runnable wake) {}
