"""How to reach the cluster: TLS, SASL, and one clear line when that fails."""

import asyncio
import logging
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiokafka import AIOKafkaConsumer, errors
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.protocol.metadata import MetadataRequest

from aspectstream.errors import UserError
from aspectstream.kafka.aiokafka_overrides import TolerantConsumer
from aspectstream.kafka.settings import KafkaSettings
from aspectstream.settings import Secret

log = logging.getLogger(__name__)

_CLIENT_ID = "aspectstream"
_CONNECTION_ERRORS = (OSError, errors.KafkaError)


class Cluster:
    """Makes clients for one cluster. Certificates and secrets are read once, here."""

    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        transport = "SSL" if settings.uses_tls else "PLAINTEXT"
        self._security: dict[str, Any] = {
            "security_protocol": f"SASL_{transport}" if settings.sasl_mechanism else transport,
            "ssl_context": _tls_context(settings) if settings.uses_tls else None,
            "sasl_mechanism": settings.sasl_mechanism,
            "sasl_plain_username": settings.sasl_username,
            "sasl_plain_password": read_secret(
                settings.sasl_password, settings.sasl_password_file, "--sasl-password-file"
            ),
        }

    @property
    def options(self) -> dict[str, Any]:
        """Keyword arguments that every aiokafka client takes."""
        return {
            "bootstrap_servers": self._settings.addresses,
            "client_id": _CLIENT_ID,
            "metadata_max_age_ms": 30_000,
            **self._security,
        }

    def consumer(self, **options: Any) -> AIOKafkaConsumer:
        """A consumer, not yet started, that reads committed records only and fetches a bounded number of bytes."""
        defaults = {
            "isolation_level": "read_committed",
            "enable_auto_commit": False,
            "auto_offset_reset": "earliest",
            "metadata_max_age_ms": 5000,  # So soon are new partitions seen.
            "max_partition_fetch_bytes": 256 * 1024,
            "fetch_max_bytes": 4 * 1024 * 1024,
            # A partition whose buffer ran dry waits for the idle partitions' fetch to come back.
            "fetch_max_wait_ms": 200,
        }
        return TolerantConsumer(**self.options | defaults | options)

    @asynccontextmanager
    async def admin(self) -> AsyncIterator[AIOKafkaAdminClient]:
        admin = AIOKafkaAdminClient(**self.options)
        try:
            await admin.start()
            yield admin
        finally:
            await admin.close()

    async def check(self) -> None:
        """Raise a UserError that names the cause, unless a broker answers and lets us in."""
        deadline = time.monotonic() + self._settings.connect_timeout
        while True:
            failures = []
            for host, port, _ in collect_hosts(self._settings.addresses, randomize=False):
                try:
                    advertised = await self._ask_for_brokers(host, port)
                except _CONNECTION_ERRORS as error:
                    failures.append((f"{host}:{port}", error))
                else:
                    await self._check_advertised(f"{host}:{port}", advertised)
                    if self._settings.sasl_mechanism == "PLAIN" and not self._settings.uses_tls:
                        log.warning("SASL PLAIN without --tls sends the password in the clear")
                    return
            address, failure = next((each for each in failures if _is_refusal(each[1])), failures[0])
            if _is_refusal(failure) or time.monotonic() > deadline:
                raise UserError(f"cannot connect to Kafka at {address}: {self._explain(failure)}")
            await asyncio.sleep(0.5)

    async def is_down(self, topic: str) -> bool:
        """Whether a new client, too, finds no broker or a partition without a leader.

        That passes. A changed password, certificate or ACL and a deleted topic do not, and raise UserError.
        """
        for host, port, _ in collect_hosts(self._settings.addresses):
            try:
                [(code, *_, partitions)] = (await self._metadata(host, port, [topic])).topics
            except _CONNECTION_ERRORS as error:
                if _is_refusal(error):
                    raise UserError(f"Kafka at {host}:{port} now refuses us: {self._explain(error)}") from None
            else:
                if code in (errors.TopicAuthorizationFailedError.errno, errors.UnknownTopicOrPartitionError.errno):
                    raise UserError(f"the topic {topic} no longer exists, or no ACL lets us see it")
                return bool(code) or any(leader < 0 for _, _, leader, *_ in partitions)
        return True

    async def _metadata(self, host: str, port: int, topics: list[str]) -> Any:
        timeout_ms = self._settings.connect_timeout * 1000
        connection = await create_conn(
            host, port, client_id=_CLIENT_ID, request_timeout_ms=timeout_ms, **self._security
        )
        try:
            return await connection.send(MetadataRequest(topics, allow_auto_topic_creation=False))
        finally:
            connection.close()

    async def _ask_for_brokers(self, host: str, port: int) -> list[tuple[str, int]]:
        metadata = await self._metadata(host, port, [])
        if not metadata.brokers:
            raise errors.MetadataEmptyBrokerList()
        return [(broker[1], broker[2]) for broker in metadata.brokers]

    async def _check_advertised(self, address: str, advertised: list[tuple[str, int]]) -> None:
        """Clients go on to the addresses that the cluster advertises, which a container often gets wrong."""
        for host, port in advertised:
            try:
                await self._ask_for_brokers(host, port)
            except _CONNECTION_ERRORS as error:
                cause = self._explain(error)
            else:
                return
        raise UserError(f"Kafka at {address} advertises {host}:{port} (advertised.listeners), where {cause}")

    def _explain(self, error: Exception) -> str:
        settings = self._settings
        match error:
            case ssl.SSLCertVerificationError():
                return f"its certificate is not trusted ({error.verify_message}); check --tls-ca-file and the host name"
            case errors.SaslAuthenticationFailed():
                return f"the password of {settings.sasl_username!r} was refused ({settings.sasl_mechanism})"
            case errors.UnsupportedSaslMechanismError() | errors.IllegalSaslStateError():
                return f"it does not offer SASL {settings.sasl_mechanism} on this port"
            case TimeoutError():
                return f"nothing answered within {settings.connect_timeout:g} s"
            case ssl.SSLError() | ConnectionResetError():
                return "the TLS handshake failed; does this port speak TLS, and want a certificate (--tls-cert-file)?"
            case errors.KafkaConnectionError():
                return "it closed the connection; does this port want --tls, --tls-cert-file or --sasl-mechanism?"
            case ConnectionRefusedError():
                return "nothing is listening; is the broker running, and is --broker right?"
        return getattr(error, "strerror", None) or str(error)


def _is_refusal(error: Exception) -> bool:
    """Whether trying again is pointless."""
    return isinstance(error, ssl.SSLError) or (isinstance(error, errors.BrokerResponseError) and not error.retriable)


def read_secret(value: Secret | None, file: Path | None, flag: str) -> str | None:
    """A secret given as a setting, or in the file that `flag` names."""
    if file is None:
        return value.reveal() if value else None
    try:
        return file.read_text(encoding="utf-8").rstrip("\r\n")
    except OSError as error:
        raise UserError(f"{flag} {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{flag} {file} is not UTF-8 text") from None


def _tls_context(settings: KafkaSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca_file)
    except OSError as error:
        cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"--tls-ca-file {settings.tls_ca_file}: {cause}") from None
    if settings.tls_cert_file:
        password = read_secret(settings.tls_key_password, settings.tls_key_password_file, "--tls-key-password-file")
        try:
            # Without a password, OpenSSL would ask for one on the terminal.
            context.load_cert_chain(settings.tls_cert_file, settings.tls_key_file, password or "")
        except OSError as error:
            unfit = "they are not a PEM certificate and its key, or the key's password is wrong"
            cause = unfit if isinstance(error, ssl.SSLError) else error.strerror
            raise UserError(f"--tls-cert-file {settings.tls_cert_file} and --tls-key-file: {cause}") from None
    return context
