package generated;

import java.math.BigDecimal;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.sql2o.Connection;
import org.sql2o.Query;
import org.sql2o.ResultSetIterable;
import org.sql2o.Sql2o;
import org.sql2o.data.Row;

/** Serves a few requests to a shop's stock on H2. Each execution starts from the same rows. */
final class Driver {
  private static final String URL = "jdbc:h2:mem:" + UUID.randomUUID();
  private static java.sql.Connection owner;

  enum Kind {
    FOOD,
    TOOL,
    TOY
  }

  static final class Item {
    int id;
    String name;
    Kind kind;
    BigDecimal price;
    Long stock;
    boolean onSale;
    private double weight;

    public void setWeight(double weight) {
      this.weight = weight;
    }

    public double getWeight() {
      return weight;
    }

    @Override
    public String toString() {
      return id + " " + name + " " + kind + " " + price + " " + stock + " " + onSale + " " + weight;
    }
  }

  static String[] input(Draw draw) {
    String ending = draw.common("plain", "plain", "commit", "rollback", "abandon");
    return new String[] {ending, draw.several(1, 2, "; ", () -> request(draw))};
  }

  private static String request(Draw draw) {
    String id = " " + draw.between(1, 6);
    String word = " " + draw.word();
    return switch (draw.rank(15)) {
      case 0 -> "get" + id;
      case 1 -> "cheaper " + draw.between(0, 40);
      case 2 -> "add" + word + " " + draw.any("FOOD", "TOOL", "TOY") + " " + draw.between(1, 60);
      case 3 -> "restock" + id + " " + draw.between(-5, 50);
      case 4 ->
          "value"
              + id
              + draw.any(" stock", " price", " name", " on_sale", " weight")
              + draw.common(" String", " Integer", " Long", " Double", " Boolean", " Short");
      case 5 -> "count " + draw.any("FOOD", "TOOL", "TOY");
      case 6 -> "remove" + id;
      case 7 -> "row" + id;
      case 8 -> "among " + draw.several(0, 3, " ", () -> "" + draw.between(1, 6));
      case 9 -> "names" + draw.common(" quoted", " commented", " cast", " remarked");
      case 10 -> "batch " + draw.several(1, 4, " ", draw::word);
      case 11 -> "bind" + word;
      case 12 -> "stream " + draw.between(1, 4);
      case 13 -> "mapped" + id + draw.common(" label", " title", " NAME");
      default -> "rename" + id + draw.common(word, " null", word.repeat(4).replace(" ", "-"));
    };
  }

  static void run(String ending, String requests) throws SQLException, ClassNotFoundException {
    reset();
    Sql2o shop = new Sql2o(URL, "", "");
    try (Connection connection = ending.equals("plain") ? shop.open() : shop.beginTransaction()) {
      for (String request : requests.split("; ")) {
        String[] words = request.split(" ");
        System.out.println(words[0] + ": " + serve(connection, words));
      }
      if (ending.equals("commit")) {
        connection.commit();
      } else if (ending.equals("rollback")) {
        connection.rollback();
      }
    }
    try (Statement statement = owner.createStatement();
        var totals = statement.executeQuery("select count(*), sum(stock) from item")) {
      totals.next();
      System.out.println("items " + totals.getInt(1) + ", stock " + totals.getInt(2));
    }
  }

  private static Object serve(Connection connection, String[] words) throws ClassNotFoundException {
    Query query = connection.createQuery(sql(words), words[0].equals("add"));
    query.setAutoDeriveColumnNames(true);
    if (sql(words).contains(":id ")) {
      query.addParameter("id", Integer.parseInt(words[1]));
    }
    switch (words[0]) {
      case "get":
        return query.executeAndFetchFirst(Item.class);
      case "cheaper":
        return query.addParameter("most", new BigDecimal(words[1])).executeAndFetch(Item.class);
      case "add":
        query.withParams(words[1], words[2], Double.valueOf(words[3]));
        return query.executeUpdate().getKey(Integer.class);
      case "restock":
        return query.addParameter("more", Long.parseLong(words[2])).executeUpdate().getResult();
      case "value":
        return query.executeScalar(Class.forName("java.lang." + words[3]));
      case "count":
        return query.addParameter("kind", Kind.valueOf(words[1])).executeScalar(Integer.class);
      case "row":
        List<Row> rows = query.executeAndFetchTable().rows();
        return rows.stream().map(row -> row.getString("name") + " " + row.getDouble(3)).toList();
      case "among":
        List<String> ids = List.of(words).subList(1, words.length);
        return query
            .addParameter("ids", ids)
            .addParameter("least", 1)
            .executeScalarList(Long.class);
      case "names":
        return query.addParameter("sale", true).executeScalarList(String.class);
      case "batch":
        query.setMaxBatchRecords(3);
        List.of(words).stream()
            .skip(1)
            .forEach(each -> query.addParameter("name", each).addToBatch());
        return query.executeBatch().getBatchResult().length;
      case "bind":
        Item item = new Item();
        item.name = words[1];
        item.setWeight(words[1].length());
        return query.bind(item).executeUpdate().getResult();
      case "stream":
        try (ResultSetIterable<Item> items = query.executeAndFetchLazy(Item.class)) {
          StringBuilder names = new StringBuilder();
          items.forEach(each -> names.append(each.name).append(' '));
          return names;
        }
      case "mapped":
        return query.addColumnMapping("label", "name").executeAndFetchFirst(Item.class);
      case "rename":
        String name = words.length < 3 || words[2].equals("null") ? null : words[2];
        return query.addParameter("name", name).executeUpdate().getResult();
      default:
        return query.executeUpdate().getResult();
    }
  }

  private static String sql(String[] words) {
    return switch (words[0]) {
      case "get", "row" -> "select * from item where id = :id ";
      case "cheaper" -> "select * from item where price < :most order by id";
      case "add" -> "insert into item (name, kind, price) values (:p1, :p2, :p3)";
      case "restock" -> "update item set stock = stock + :more where id = :id ";
      case "value" -> "select " + words[2] + " from item where id = :id ";
      case "count" -> "select count(*) from item where kind = :kind";
      case "among" -> "select stock from item where id in (:ids) and stock >= :least order by id";
      case "names" -> "select " + nameColumn(words[1]) + " from item where on_sale = :sale";
      case "batch" -> "insert into item (name) values (:name)";
      case "bind" -> "insert into item (name, stock) values (:name, :weight)";
      case "stream" -> "select id, name from item where id >= :id order by id";
      case "mapped" -> "select id, name as " + words[2] + " from item where id = :id ";
      case "rename" -> "update item set name = :name where id = :id ";
      default -> "delete from item where id = :id ";
    };
  }

  private static String nameColumn(String style) {
    return switch (style) {
      case "quoted" -> "\"NAME\" || ' :new'";
      case "commented" -> "name /* as :typed */";
      case "cast" -> "price::varchar";
      default -> "name -- see :manual\n";
    };
  }

  /** Ends whatever a faulty execution left open, so that the next does not depend on it. */
  private static void reset() throws SQLException {
    if (owner == null) {
      owner = DriverManager.getConnection(URL, "", "");
    }
    try (Statement statement = owner.createStatement()) {
      statement.execute(
          """
          select abort_session(session_id) from information_schema.sessions
            where session_id <> session_id();
          create table if not exists item (id int auto_increment primary key,
            name varchar(20) not null, kind varchar, price decimal(8, 2), stock int,
            on_sale boolean, weight real);
          truncate table item restart identity;
          insert into item (name, kind, price, stock, on_sale, weight) values
            ('bread', 'FOOD', 2.5, 40, false, 0.5), ('hammer', 'TOOL', 18, 7, true, 1.25),
            ('kite', 'TOY', 12.95, 0, true, 0.25), ('saw', 'TOOL', 31, null, null, null),
            ('42', null, 6, 300, false, 2)""");
    }
  }
}
