<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>pitbridge</groupId>
    <artifactId>pitbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pitbridge-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <description>Lives in the user's own Maven build: describes its modules and runs pitbridge on them.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>pitbridge</groupId>
      <artifactId>pitbridge-maven-extension</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Its jar already holds them. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.8.7</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.15.1</version>
        <configuration>
          <goalPrefix>pitbridge</goalPrefix>
          <extractors>java-annotations</extractors>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <filters>
            <filter>
              <artifact>pitbridge:pitbridge-maven-extension</artifact>
              <excludes>
                <!-- Its index would have Maven start the extension in the user's build. -->
                <exclude>META-INF/**</exclude>
              </excludes>
            </filter>
          </filters>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
