package bank;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.OptionalInt;

/** The accounts table, and the ledger of every change to it. */
public final class Accounts {
  private final Connection database;

  public Accounts(Connection database) {
    this.database = database;
  }

  public OptionalInt balance(String owner) throws SQLException {
    try (PreparedStatement query = database.prepareStatement("SELECT balance FROM account WHERE owner = ?")) {
      query.setString(1, owner);
      ResultSet rows = query.executeQuery();
      return rows.next() ? OptionalInt.of(rows.getInt(1)) : OptionalInt.empty();
    }
  }

  public void add(String owner, int amount) throws SQLException {
    change("UPDATE account SET balance = balance + ? WHERE owner = ?", amount, owner);
    change("INSERT INTO ledger (amount, owner) VALUES (?, ?)", amount, owner);
  }

  private void change(String sql, int amount, String owner) throws SQLException {
    try (PreparedStatement update = database.prepareStatement(sql)) {
      update.setInt(1, amount);
      update.setString(2, owner);
      update.executeUpdate();
    }
  }
}
