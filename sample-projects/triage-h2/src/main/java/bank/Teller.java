package bank;

import java.sql.SQLException;
import java.util.OptionalInt;

/** Serves one request, and answers with the text of its receipt. */
public final class Teller {
  public enum Request {
    BALANCE,
    DEPOSIT,
    WITHDRAW
  }

  private static final int FREE_WITHDRAWAL = 400;
  private static final int FEE = 5;

  private final Accounts accounts;

  public Teller(Accounts accounts) {
    this.accounts = accounts;
  }

  public String serve(String owner, Request request, int amount) throws SQLException {
    OptionalInt balance = accounts.balance(owner);
    if (balance.isEmpty()) {
      return "refused: unknown account";
    }
    if (request == Request.DEPOSIT) {
      accounts.add(owner, amount);
    } else if (request == Request.WITHDRAW) {
      // The sample's bug: this check forgets the fee, so an account can be overdrawn.
      if (amount > balance.getAsInt()) {
        return "refused: too little money";
      }
      withdraw(owner, amount);
    }
    return "balance " + accounts.balance(owner).getAsInt();
  }

  private void withdraw(String owner, int amount) throws SQLException {
    accounts.add(owner, -amount);
    if (amount > FREE_WITHDRAWAL) {
      accounts.add(owner, -FEE);
    }
  }
}
