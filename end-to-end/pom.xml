<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.specklet</groupId>
    <artifactId>specklet-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>specklet-end-to-end</artifactId>
  <description>Tests of the seams: the real program against chip models, brokers and a browser.</description>

  <dependencies>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.specklet</groupId>
      <artifactId>specklet-station</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
