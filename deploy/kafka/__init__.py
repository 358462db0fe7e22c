"""Apache Kafka from Maven Central, on loopback, for development and tests. Needs Java 17 and Maven."""
