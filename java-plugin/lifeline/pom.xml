<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>pitbridge</groupId>
    <artifactId>pitbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pitbridge-lifeline</artifactId>
  <description>Ends a JVM that pitbridge started once pitbridge is gone. Part of each other jar that starts one.</description>
</project>
