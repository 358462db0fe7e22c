<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Tells Protégé where the imported ontologies are. -->
<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
    <uri name="urn:aspectstream:core" uri="core.ttl"/>
    <uri name="urn:aspectstream:hotels" uri="hotels.ttl"/>
    <uri name="urn:aspectstream:laptops" uri="laptops.ttl"/>
    <uri name="urn:aspectstream:restaurants" uri="restaurants.ttl"/>
</catalog>
