"""Schouten and Frasincar, "Ontology-Driven Sentiment Analysis of Product and Service Aspects"."""
