<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.specklet</groupId>
    <artifactId>specklet-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>specklet-device-app</artifactId>
  <description>The runtime of a device: config, wiring, the run loop, publishing and the status page.</description>

  <dependencies>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-gpio</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-photodiode-adc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-modulator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-camera</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-mqtt</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tinylog</groupId>
      <artifactId>tinylog-impl</artifactId>
    </dependency>
  </dependencies>
</project>
