"""Connections, topics, delivery and the Faust agent: what every command that speaks to Kafka shares."""
