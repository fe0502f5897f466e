package furlong.machines.cloud;

import furlong.support.process.Disk;
import furlong.support.process.Environment;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * The journal of open leases. Each lease has a file, which is written before anything is made and
 * removed once everything is confirmed gone. The journal spans batches, so that every command can
 * look at it cheaply.
 */
public final class LeaseJournal {
  private final Path directory;

  /**
   * One open lease.
   *
   * @param account the {@link Provider#account} that made it
   * @param settled until then a request may still take effect, or not yet show in a listing
   * @param holder the process that will release it; empty once that process has given up
   */
  @RecordBuilder
  record Entry(
      String name,
      String batch,
      String provider,
      String region,
      String account,
      Instant expires,
      Instant settled,
      String holder)
      implements LeaseJournalEntryBuilder.With {

    Entry abandoned() {
      return withHolder("");
    }

    boolean isHeld() {
      String pid = holder.replaceAll(" .*", "");
      return pid.matches("\\d{1,18}")
          && ProcessHandle.of(Long.parseLong(pid))
              .map(LeaseJournal::identify)
              .equals(Optional.of(holder));
    }
  }

  public LeaseJournal(Environment environment) {
    this.directory = environment.stateDirectory().resolve("leases");
  }

  /** A line for each open lease that no running process is looking after. */
  public List<String> warnings() throws IOException {
    List<String> warnings = new ArrayList<>();
    for (Entry entry : entries()) {
      if (!entry.isHeld()) {
        String risk =
            entry.provider().equals(Clouds.AWS)
                ? "may be billed until " + entry.expires()
                : "is billed until it is deleted";
        warnings.add(
            "warning: the "
                + entry.provider()
                + " lease "
                + entry.name()
                + " is still open, and "
                + risk
                + "; release it with: furlong clean");
      }
    }
    return warnings;
  }

  /** Names a process by its id and its start time, because the system uses ids again. */
  static String identify(ProcessHandle process) {
    return process.pid() + " " + process.info().startInstant().map(Instant::toString).orElse("");
  }

  List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    String[] names = directory.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith("furlong-")) {
        read(name).ifPresent(entries::add);
      }
    }
    return entries;
  }

  void write(Entry entry) throws IOException {
    Properties fields = new Properties();
    fields.setProperty("batch", entry.batch());
    fields.setProperty("provider", entry.provider());
    fields.setProperty("region", entry.region());
    fields.setProperty("account", entry.account());
    fields.setProperty("expires", entry.expires().toString());
    fields.setProperty("settled", entry.settled().toString());
    fields.setProperty("holder", entry.holder());
    Disk.write(
        Disk.privateDirectory(directory).resolve(entry.name()),
        true,
        out -> fields.store(out, null));
  }

  /**
   * Makes sure that these credentials reach the account that made the lease. In another account the
   * lease would seem to be gone while it is still billed. Other credentials than the lease's own,
   * such as a new token, prove that they reach the account by seeing some part of the lease.
   */
  void claim(Entry entry, Provider provider) throws IOException, InterruptedException {
    String account = provider.account();
    if (!account.isEmpty() && account.equals(entry.account())) {
      return;
    }
    if (provider.find(Resource.LEASE, entry.name()).isEmpty()) {
      throw new IOException(
          "these "
              + entry.provider()
              + " credentials do not see it, and are not known to be those that made it; use the ones that did. If"
              + " the provider's console shows that it is gone, delete "
              + directory.resolve(entry.name()));
    }
    write(entry.withAccount(account));
  }

  void erase(Entry entry) throws IOException {
    Files.deleteIfExists(directory.resolve(entry.name()));
  }

  private Optional<Entry> read(String name) throws IOException {
    Properties fields = new Properties();
    try (InputStream in = Files.newInputStream(directory.resolve(name))) {
      fields.load(in);
      return Optional.of(
          new Entry(
              name,
              fields.getProperty("batch", ""),
              fields.getProperty("provider", ""),
              fields.getProperty("region", ""),
              fields.getProperty("account", ""),
              Instant.parse(fields.getProperty("expires", "")),
              Instant.parse(fields.getProperty("settled", "")),
              fields.getProperty("holder", "")));
    } catch (NoSuchFileException releasedMeanwhile) {
      return Optional.empty();
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new IOException(
          directory.resolve(name)
              + " is damaged; delete it, then run furlong clean, which finds leases by their tags",
          e);
    }
  }
}
