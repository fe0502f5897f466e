package furlong.github;

import java.io.IOException;

/** How many more requests a command may send. At first there is no limit. */
public final class Allowance {
  /** A repository's workflows share one hourly quota, so an import leaves them this part of it. */
  private static final double RESERVE = 0.2;

  private final RateLimits limits;
  private long most = Long.MAX_VALUE;
  private boolean keepsReserve;
  private long sent;

  /** A request was not sent, because there is none left. */
  public static final class SpentException extends IOException {
    private static final long serialVersionUID = 1L;

    SpentException() {
      super("no request to GitHub is left");
    }
  }

  Allowance(RateLimits limits) {
    this.limits = limits;
  }

  /** The requests that have been sent already count too. */
  public void limitTo(long requests) {
    most = requests;
  }

  /** The same, less a share of what is left of them, which a later call gives back. */
  public void keepBack(long requests, double share) {
    most = requests;
    most = sent + (long) Math.ceil((1 - share) * left());
  }

  /** Stops before the hourly quota is empty, and so never waits for it to fill. */
  void keepReserve() {
    keepsReserve = true;
  }

  /** Every redirect and every retry is a request. */
  public long sent() {
    return sent;
  }

  public long left() {
    return Math.max(
        0, Math.min(most - sent, keepsReserve ? limits.leftAbove(RESERVE) : Long.MAX_VALUE));
  }

  /** Whether it is the reserve that leaves no request, and not the limit. */
  public boolean isAtReserve() {
    return left() == 0 && sent < most;
  }

  void require() throws SpentException {
    if (left() == 0) {
      throw new SpentException();
    }
  }

  void spend() throws SpentException {
    require();
    sent++;
  }
}
