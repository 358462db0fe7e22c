import logging

from aspectstream.kafka.failures import CannotContinue
from aspectstream.kafka.process import exit_status


def test_retries_are_logged_once_late_timers_never_and_the_cause_last(caplog, monkeypatch):
    caplog.set_level(logging.INFO, "aspectstream")

    def work():
        for _ in range(3):
            logging.getLogger("aiokafka").error("Unable connect")
        logging.getLogger("faust").error("[^--_ConsumerThread]: Thread keepalive is not responding...")
        logging.getLogger("faust").error("Crashed")
        raise CannotContinue("the cause")

    monkeypatch.setattr(caplog.handler, "filters", [])
    assert exit_status(work) == 1
    assert caplog.messages == ["Unable connect", "Crashed", "Stopping: the cause"]
