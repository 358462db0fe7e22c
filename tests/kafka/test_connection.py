"""TLS and SASL against the real broker, and the one line that each mistake gets."""

import asyncio

import pytest
from aiokafka import TopicPartition
from cryptography.hazmat.primitives import serialization

from aspectstream.cli.main import main
from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.records import Outgoing
from aspectstream.kafka.sending import discard, send_all, start_producer
from aspectstream.kafka.settings import KafkaSettings
from aspectstream.settings import Secret

MECHANISMS = ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"]


def round_trip(kafka, **settings):
    cluster, topic = Cluster(KafkaSettings(connect_timeout=60, **settings)), kafka.create_topic()

    async def write_and_read():
        await cluster.check()
        producer = await start_producer(cluster)
        await send_all(producer, [Outgoing(topic, None, b"there and back")])
        await discard(producer)
        async with cluster.consumer() as consumer:
            consumer.assign([TopicPartition(topic, 0)])
            return (await asyncio.wait_for(consumer.getone(), 60)).value

    return asyncio.run(write_and_read())


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(["serve", "--connect-timeout", "1", *map(str, arguments)]) == 2
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


def test_tls(secured_kafka):
    ca_file = secured_kafka.certificates.ca_file
    assert round_trip(secured_kafka, broker=secured_kafka.tls_address, tls_ca_file=ca_file) == b"there and back"


def test_mutual_tls_with_an_encrypted_key(secured_kafka, tmp_path, refusal):
    files, key_file = secured_kafka.certificates, tmp_path / "key.pem"
    key = serialization.load_pem_private_key(files.key_file.read_bytes(), None)
    encryption = serialization.BestAvailableEncryption(b"open up")
    key_file.write_bytes(key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption))
    settings = {"tls_ca_file": files.ca_file, "tls_cert_file": files.cert_file, "tls_key_file": key_file}

    answer = round_trip(
        secured_kafka, broker=secured_kafka.mutual_tls_address, tls_key_password=Secret("open up"), **settings
    )
    assert answer == b"there and back"
    assert "password is wrong" in refusal("--tls-cert-file", files.cert_file, "--tls-key-file", key_file)


@pytest.mark.parametrize("mechanism", MECHANISMS)
@pytest.mark.parametrize("tls", [True, False], ids=["tls", "plaintext"])
def test_sasl(secured_kafka, tmp_path, mechanism, tls):
    (tmp_path / "password").write_text(secured_kafka.password + "\n")
    answer = round_trip(
        secured_kafka,
        broker=secured_kafka.sasl_tls_address if tls else secured_kafka.sasl_plaintext_address,
        tls_ca_file=secured_kafka.certificates.ca_file if tls else None,
        sasl_mechanism=mechanism,
        sasl_username=secured_kafka.user,
        sasl_password_file=tmp_path / "password",
    )
    assert answer == b"there and back"


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_a_wrong_password(secured_kafka, refusal, monkeypatch, mechanism):
    monkeypatch.setenv("ASPECTSTREAM_SASL_PASSWORD", "not-the-right-one")
    login = ["--sasl-mechanism", mechanism, "--sasl-username", secured_kafka.user, "--connect-timeout", 60]
    line = refusal("--broker", secured_kafka.sasl_plaintext_address, *login)
    assert "the password of 'worker' was refused" in line
    assert "not-the-right-one" not in line


def test_a_password_that_has_changed_is_not_taken_for_an_outage(secured_kafka, free_port):
    login = {"sasl_mechanism": "PLAIN", "sasl_username": secured_kafka.user, "sasl_password": Secret("outdated")}
    away = Cluster(KafkaSettings(broker=f"127.0.0.1:{free_port()}", **login))
    assert asyncio.run(away.is_down("reviews"))
    assert not asyncio.run(Cluster(KafkaSettings(broker=secured_kafka.address)).is_down(secured_kafka.create_topic()))
    refusing = Cluster(KafkaSettings(broker=secured_kafka.sasl_plaintext_address, connect_timeout=60, **login))
    with pytest.raises(UserError, match="now refuses us: the password"):
        asyncio.run(refusing.is_down("reviews"))


def test_an_untrusted_certificate_or_another_hosts(secured_kafka, refusal):
    files, address = secured_kafka.certificates, secured_kafka.tls_address
    patient = ["--connect-timeout", 60]
    assert "not trusted" in refusal("--broker", address, "--tls-ca-file", files.untrusted_ca_file, *patient)
    assert "not trusted" in refusal("--broker", address, "--tls", *patient)
    other_name = address.replace("127.0.0.1", "localhost")
    assert "Hostname mismatch" in refusal("--broker", other_name, "--tls-ca-file", files.ca_file, *patient)


def test_a_port_that_wants_something_else(secured_kafka, refusal):
    ca = ["--tls-ca-file", secured_kafka.certificates.ca_file]
    assert "--tls-cert-file" in refusal("--broker", secured_kafka.mutual_tls_address, *ca)
    assert "--tls" in refusal("--broker", secured_kafka.tls_address)
    assert "--sasl-mechanism" in refusal("--broker", secured_kafka.sasl_plaintext_address)
    assert "TLS" in refusal("--broker", secured_kafka.address, *ca)


def test_no_broker(refusal, free_port):
    address = f"127.0.0.1:{free_port()}"
    assert f"cannot connect to Kafka at {address}: nothing is listening" in refusal("--broker", address)


def test_one_broker_of_several_is_enough(kafka, free_port):
    assert round_trip(kafka, broker=f"127.0.0.1:{free_port()}, {kafka.address}") == b"there and back"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--broker", "kafka://me:hidden@127.0.0.1"], "--broker must be HOST:PORT"),
        (["--start", "yesterday"], "--start"),
        (["--sasl-username", "me"], "--sasl-mechanism"),
        (["--tls-ca-file", "no-such-file"], "--tls-ca-file no-such-file: No such file"),
        (["--tls-ca-file", __file__], "no PEM certificate"),
        (["--input-topic", "two words"], "--input-topic"),
        (["--input-topic", "review-analyses"], "must all differ"),
    ],
)
def test_a_wrong_setting(refusal, arguments, named):
    line = refusal(*arguments)
    assert named in line
    assert "hidden" not in line
