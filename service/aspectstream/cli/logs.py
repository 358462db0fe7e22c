"""Logs on standard error, as text or as JSON."""

import json
import logging
import sys
from datetime import UTC, datetime

from aspectstream.settings import LogSettings
from aspectstream.terminal import printable


def configure_logging(settings: LogSettings) -> None:
    """Libraries log warnings and worse, unless the level is `debug`."""
    handler = _StandardError()
    handler.setFormatter(_JsonLines() if settings.log_format == "json" else _TextLines())
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    library_level = logging.INFO if level == logging.DEBUG else max(level, logging.WARNING)
    root = logging.getLogger()
    root.handlers = [*(each for each in root.handlers if not isinstance(each, _StandardError)), handler]
    root.setLevel(library_level)
    logging.getLogger("aspectstream").setLevel(level)
    logging.captureWarnings(True)


class _StandardError(logging.Handler):
    """Looks the stream up for each line, since a progress bar stands in for it while it is shown."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stderr.write(self.format(record) + "\n")
        except Exception:
            self.handleError(record)


class _TextLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return f"{_time(record)} {record.levelname:<7} {printable(record.message)}"


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _time(record),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
