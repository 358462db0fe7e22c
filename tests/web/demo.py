"""`aspectstream demo` as a user runs it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryFile

from tests.support.waiting import wait_until


@contextmanager
def running_demo(*flags):
    """Gives the address that it prints, and a function that waits for the end of its story."""
    command = [sys.executable, "-m", "aspectstream", "demo", *flags]
    with TemporaryFile("a+") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:

        def printed(pattern):
            output.seek(0)
            text = output.read()
            assert process.poll() is None, text
            return re.search(pattern, text)

        try:
            url = wait_until(lambda: printed(r"http://\S+"), "the demo's address")[0]
            yield url, lambda: wait_until(lambda: printed("Done:"), "the end of the story", timeout=300)
        finally:
            process.send_signal(signal.SIGINT)
