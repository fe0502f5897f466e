package furlong.machines.shell;

import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;

/** An account without privileges or a password, and a group that it is not yet in. */
public final class ThrowawayAccount implements AutoCloseable {
  private final Cli user;
  private final String name = "furlong-test-" + ProcessHandle.current().pid();

  public ThrowawayAccount(Cli user) {
    this.user = user;
    user.exec("useradd", "--no-create-home", "--password", "*", "--shell", "/bin/bash", name)
        .succeeds();
    user.exec("groupadd", group()).succeeds();
  }

  public String name() {
    return name;
  }

  public String group() {
    return name + "-g";
  }

  /** From now on the user's ssh logs in to it. */
  public void logsIn() throws IOException {
    Sshd.script(
        user.home().resolve("bin/ssh"),
        "exec /usr/bin/ssh -F " + user.home() + "/ssh/config -l " + name + " \"$@\"");
  }

  /** Gives it a directory within the user's home, and those on the way there. */
  public void owns(Path directory) {
    for (Path on = directory; on.startsWith(user.home()); on = on.getParent()) {
      user.exec("chown", on.equals(directory) ? "-R" : "--", name, on.toString()).succeeds();
    }
  }

  @Override
  public void close() {
    user.exec("groupdel", group());
    user.exec("userdel", "--force", name).succeeds();
  }
}
