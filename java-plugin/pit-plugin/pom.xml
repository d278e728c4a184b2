<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>pitbridge</groupId>
    <artifactId>pitbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pitbridge-pit-plugin</artifactId>
  <description>Lives in PIT's JVM: exports and weaves mutants, and runs PIT on chosen ones.</description>

  <dependencies>
    <dependency>
      <groupId>pitbridge</groupId>
      <artifactId>pitbridge-lifeline</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>pitbridge</groupId>
      <artifactId>pitbridge-probe</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.pitest</groupId>
      <artifactId>pitest-entry</artifactId>
      <version>${pitest.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
