<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preheat</groupId>
    <artifactId>preheat</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>preheat-n64</artifactId>
  <description>A deterministic Nintendo 64 with cheap snapshots. It draws nothing itself.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preheat</groupId>
      <artifactId>preheat-rom</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.preheat</groupId>
      <artifactId>preheat-core</artifactId>
    </dependency>
  </dependencies>

  
</project>
