<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>pitbridge</groupId>
    <artifactId>pitbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pitbridge-probe</artifactId>
  <description>What woven classes call. On the tests' boot class path, so that every class loader sees it.</description>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
  </dependencies>
</project>
