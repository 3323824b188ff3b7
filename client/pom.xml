<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preheat</groupId>
    <artifactId>preheat</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>preheat-client</artifactId>
  <description>The hub's protocol and its client.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preheat</groupId>
      <artifactId>preheat-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.preheat</groupId>
      <artifactId>preheat-spirv</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
