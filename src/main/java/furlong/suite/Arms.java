package furlong.suite;

import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.model.PriceList;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every arm that a command may name, with today's prices. Names ignore letter case, as the ledger's
 * do.
 */
public final class Arms {
  private static final String FILE = "arms.toml";

  private final Map<String, Arm> byName = new LinkedHashMap<>();
  private final PriceList prices;
  private final List<Arm> declared;
  private final LocalDate today;

  private Arms(PriceList prices, List<Arm> declared, LocalDate today) {
    this.prices = prices;
    this.declared = declared;
    this.today = today;
  }

  /** The arms alone, for a command that needs no fixture. */
  public static Arms load(SuiteLocation suite, Environment environment) throws IOException {
    Problems problems = new Problems();
    Arms arms = read(suite, environment, problems);
    problems.throwIfAny();
    return arms;
  }

  /**
   * The arms for a user's own CI, where their own prices add to the bundled ones.
   *
   * @param directory what {@code --suite} names, which needs only a pricing.toml
   * @param typed each {@code --price}
   */
  public static Arms forOwnCi(@Nullable Path directory, List<String> typed, Environment environment)
      throws IOException {
    SuiteLocation suite = SuiteLocation.choose(directory, OwnPrices.FILE, environment);
    Problems problems = new Problems();
    PriceList prices = OwnPrices.read(suite, typed, today(environment), environment, problems);
    Arms arms = read(suite, prices, environment, problems);
    problems.throwIfAny();
    return arms;
  }

  /** The list prices, whatever the user's own files say. */
  public static PriceList bundledPrices() throws IOException {
    return PricingFile.read(SuiteLocation.ofBundled().read(OwnPrices.FILE, new Problems()));
  }

  static Arms read(SuiteLocation suite, Environment environment, Problems problems)
      throws IOException {
    return read(
        suite, PricingFile.read(suite.read(OwnPrices.FILE, problems)), environment, problems);
  }

  /**
   * Reads every arm. The first definition of a name wins, in this order: the suite's, the user's, a
   * priced runner, a built-in arm.
   */
  private static Arms read(
      SuiteLocation suite, PriceList prices, Environment environment, Problems problems)
      throws IOException {
    Path own = environment.configDirectory().resolve(FILE);
    Arms arms = new Arms(prices, ArmsFile.read(suite.read(FILE, problems)), today(environment));
    arms.declared.forEach(arms::add);
    ArmsFile.read(TomlFile.read(own, own.toString(), problems)).forEach(arms::add);
    prices.runnerLabels().stream().map(Arms::runner).forEach(arms::add);
    ArmsFile.builtIn().forEach(arms::add);
    return arms;
  }

  /** A github arm that is nothing but its label. */
  public static Arm runner(String label) {
    return Arm.on(label, new Machine.GitHub(List.of(label), null, null));
  }

  /** A github arm that is nothing but its label, with its price if any row matches the label. */
  public Arm pricedRunner(String label) {
    Arm arm = runner(label);
    return arm.withName(label).withPrice(price(arm).orElse(null));
  }

  /** The day whose prices these are. */
  public LocalDate today() {
    return today;
  }

  public PriceList prices() {
    return prices;
  }

  public List<Arm> all() {
    return List.copyOf(byName.values());
  }

  public Optional<Arm> find(String name) {
    return Optional.ofNullable(byName.get(name.strip().toLowerCase(Locale.ROOT)));
  }

  public Arm named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new BadInputException(
                    Names.unknown("arm", name, all().stream().map(Arm::name).toList())));
  }

  /** The named arms in order, without repeats. */
  public List<Arm> named(List<String> names) {
    return names.stream().filter(name -> !name.isBlank()).map(this::named).distinct().toList();
  }

  /** What a {@code run} that names no arms races. */
  public List<Arm> defaults() {
    return named(prices.defaultLabels());
  }

  /**
   * The arms that get a workflow: the default ones, and the github arms of the suite's own
   * arms.toml.
   */
  public List<Arm> withWorkflows() {
    Stream<Arm> own = declared.stream().map(arm -> named(arm.name()));
    return Stream.concat(defaults().stream(), own)
        .filter(arm -> arm.machine().runsOn().isPresent())
        .distinct()
        .toList();
  }

  private static LocalDate today(Environment environment) {
    return LocalDate.ofInstant(environment.pacer().now(), ZoneOffset.UTC);
  }

  private void add(Arm arm) {
    byName.putIfAbsent(arm.name().toLowerCase(Locale.ROOT), arm.withPrice(price(arm).orElse(null)));
  }

  private Optional<Price> price(Arm arm) {
    return arm.machine()
        .match(
            local -> prices.machine(arm.name(), today),
            ssh -> prices.machine(arm.name(), today),
            cloud -> prices.machine(cloud.type(), today),
            runner -> runnerPrice(arm.name(), runner));
  }

  private Optional<Price> runnerPrice(String name, Machine.GitHub runner) {
    Optional<Price> byName = prices.runner(name, today);
    boolean oneLabel = runner.labels().size() == 1 && runner.group() == null;
    return oneLabel ? prices.runner(runner.labels().get(0), today).or(() -> byName) : byName;
  }
}
