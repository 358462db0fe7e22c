"""A broker with TLS, mutual TLS, SASL and ACLs, and certificates made on the spot."""

import secrets
from contextlib import contextmanager

import trustme
from confluent_kafka.admin import (
    AclBinding,
    AclBindingFilter,
    AclOperation,
    AclPermissionType,
    ResourcePatternType,
    ResourceType,
)
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from deploy.kafka.cluster import Cluster
from tests.support.broker import TIMEOUT, Broker
from tests.support.waiting import wait_until

LISTENERS = {"TLS": "SSL", "MTLS": "SSL", "SASLTLS": "SASL_SSL", "SASLPLAIN": "SASL_PLAINTEXT"}
SCRAM_MECHANISMS = ("SCRAM-SHA-256", "SCRAM-SHA-512")
USER = "worker"
LIMITED_USER = "limited"


class Certificates:
    """PEM files. The broker's certificate names 127.0.0.1 alone, so `localhost` fails the host name check."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.ca_file = _write(folder / "ca.pem", authority.cert_pem.bytes())
        self.untrusted_ca_file = _write(folder / "untrusted-ca.pem", trustme.CA().cert_pem.bytes())
        client = authority.issue_cert("worker.test", common_name=USER)
        self.cert_file = _write(folder / "client.pem", client.cert_chain_pems[0].bytes())
        self.key_file = _write(folder / "client.key", _pkcs8_key(client))
        broker = authority.issue_cert("127.0.0.1")
        self.keystore = _write(folder / "broker.pem", _pkcs8_key(broker) + broker.cert_chain_pems[0].bytes())


class SecuredBroker(Broker):
    """`user`, the client certificate and the plaintext `address` may do anything; `limited_user` what it is granted."""

    user = USER
    limited_user = LIMITED_USER

    def __init__(self, node, certificates, password):
        super().__init__(node.address(), node)
        self.certificates = certificates
        self.password = password
        self.tls_address = node.address("TLS")
        self.mutual_tls_address = node.address("MTLS")
        self.sasl_tls_address = node.address("SASLTLS")
        self.sasl_plaintext_address = node.address("SASLPLAIN")

    def grant(self, resource, name, *operations, prefixed=False):
        """For example `grant("topic", "reviews", "read", "describe")`; also "group" and "transactional_id"."""
        pattern = ResourcePatternType.PREFIXED if prefixed else ResourcePatternType.LITERAL
        for operation in operations:
            subject = (ResourceType[resource.upper()], name, pattern, f"User:{LIMITED_USER}", "*")
            self._create_acl(*subject, AclOperation[operation.upper()], AclPermissionType.ALLOW)

    def _create_acl(self, *fields):
        for created in self.admin.create_acls([AclBinding(*fields)]).values():
            created.result(TIMEOUT)
        wait_until(lambda: self.admin.describe_acls(AclBindingFilter(*fields)).result(TIMEOUT), "the ACL")


@contextmanager
def secured_broker(folder):
    certificates, password = Certificates(folder), secrets.token_hex(12)
    scram_users = [
        f"--add-scram={mechanism}=[name={user},password={password}]"
        for mechanism in SCRAM_MECHANISMS
        for user in (USER, LIMITED_USER)
    ]
    properties = _properties(certificates, password)
    with Cluster(listeners=LISTENERS, properties=properties, format_arguments=scram_users) as cluster:
        yield SecuredBroker(cluster.nodes[0], certificates, password)


def _properties(certificates, password):
    properties = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": certificates.keystore,
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": certificates.ca_file,
        "ssl.principal.mapping.rules": "RULE:.*CN=([^,]+).*/$1/,DEFAULT",
        "listener.name.mtls.ssl.client.auth": "required",
        "sasl.enabled.mechanisms": ",".join(("PLAIN", *SCRAM_MECHANISMS)),
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": f"User:ANONYMOUS;User:{USER}",
        "auto.create.topics.enable": "false",
    }
    plain = "org.apache.kafka.common.security.plain.PlainLoginModule required"
    scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
    logins = {"plain": f'{plain} user_{USER}="{password}" user_{LIMITED_USER}="{password}";'}
    logins |= {mechanism.lower(): scram for mechanism in SCRAM_MECHANISMS}
    for listener in ("sasltls", "saslplain"):
        properties |= {f"listener.name.{listener}.{name}.sasl.jaas.config": login for name, login in logins.items()}
    return properties


def _pkcs8_key(certificate):
    """Kafka reads no other form of key."""
    key = load_pem_private_key(certificate.private_key_pem.bytes(), None)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def _write(path, content):
    path.write_bytes(content)
    return path
