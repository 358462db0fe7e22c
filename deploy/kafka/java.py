"""The command line that runs one of Kafka's classes."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

POM = Path(__file__).with_name("pom.xml")
CACHE = Path(__file__).parents[2] / ".cache" / "kafka"

# A small, short-lived broker gains nothing from the optimizing compiler or a concurrent collector.
JVM_OPTIONS = (
    "-Xms128m",
    "-Xmx512m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
    "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
)


class LaunchError(Exception):
    """Kafka could not be fetched or started."""


def java_command(main_class: str, *arguments: str) -> list[str]:
    return [_program("java"), *JVM_OPTIONS, "-cp", _classpath(), main_class, *arguments]


def _classpath() -> str:
    cached = CACHE / f"classpath-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"
    if not cached.exists() or not all(Path(jar).exists() for jar in cached.read_text().split(os.pathsep)):
        _resolve_classpath(cached)
    return cached.read_text()


def _resolve_classpath(cached: Path) -> None:
    print("Fetching Apache Kafka from Maven Central, once.", file=sys.stderr)
    CACHE.mkdir(parents=True, exist_ok=True)
    # Written aside, then renamed, because another launcher may be reading it.
    with tempfile.TemporaryDirectory(dir=CACHE) as aside:
        resolved = Path(aside, "classpath")
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
        options = ["-q", "-B", "-f", str(POM), "-Dmdep.includeScope=runtime", f"-Dmdep.outputFile={resolved}"]
        maven = subprocess.run([_program("mvn"), *options, goal], capture_output=True, text=True)
        if maven.returncode:
            raise LaunchError(f"Maven could not fetch Kafka:\n{maven.stdout}{maven.stderr}")
        resolved.replace(cached)


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise LaunchError(f"{name} is not installed. Run: deploy/install-tools.sh java mvn")
    return path
