<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preheat</groupId>
    <artifactId>preheat</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>preheat-warm</artifactId>
  <description>Compiles a title's manifest in a supervised worker, and keeps the results.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preheat</groupId>
      <artifactId>preheat-layer</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
