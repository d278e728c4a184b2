<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>pitbridge</groupId>
  <artifactId>pitbridge-test-readers</artifactId>
  <version>0</version>
  <description>PIT's own reader of mutations.xml.</description>

  <dependencies>
    <dependency>
      <groupId>org.pitest</groupId>
      <artifactId>pitest-aggregator</artifactId>
      <version>1.30.2</version>
    </dependency>
  </dependencies>
</project>
