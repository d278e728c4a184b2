package bank;

import bank.Teller.Request;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Replays visits to the bank and asserts nothing, so somebody has to read the receipts. */
class RecordedVisitsTest {
  private Connection database;

  @BeforeEach
  void openBank() throws SQLException {
    database = DriverManager.getConnection("jdbc:h2:mem:");
    try (Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE account (owner VARCHAR PRIMARY KEY, balance INT)");
      statement.execute("CREATE TABLE ledger (owner VARCHAR, amount INT)");
      statement.execute("INSERT INTO account VALUES ('household', 900), ('savings', 500), ('travel', 120)");
    }
  }

  @AfterEach
  void closeBank() throws SQLException {
    database.close();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/visits.csv", numLinesToSkip = 1)
  void visit(String owner, Request request, int amount) throws SQLException {
    System.out.println(new Teller(new Accounts(database)).serve(owner, request, amount));
  }
}
