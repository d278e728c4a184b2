<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>pitbridge</groupId>
    <artifactId>pitbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pitbridge-tracer</artifactId>
  <description>Joins a worker on its boot class path: records executions for triage, and follows a mutant to explain it.</description>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>java.pitbridge.tracer.Agent</Premain-Class>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <filters combine.children="append">
            <filter>
              <artifact>org.ow2.asm:*</artifact>
              <excludes>
                <exclude>META-INF/**</exclude>
                <exclude>module-info.class</exclude>
              </excludes>
            </filter>
          </filters>
          <relocations combine.self="override">
            <!-- Some tests' class loaders ask their parent only for names that start with "java.". -->
            <relocation>
              <pattern>pitbridge.tracer</pattern>
              <shadedPattern>java.pitbridge.tracer</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.objectweb.asm</pattern>
              <shadedPattern>java.pitbridge.tracer.shaded.asm</shadedPattern>
            </relocation>
            <relocation>
              <pattern>com.google.gson</pattern>
              <shadedPattern>java.pitbridge.tracer.shaded.gson</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
