import signal
import subprocess
import sys
from datetime import UTC, datetime

from aspectstream.demo.story import story
from tests.support.monitoring import fetch

DEMO = [sys.executable, "-m", "aspectstream", "demo", "--speed", "50"]


def test_the_demo_tells_its_story_and_ends(tmp_path):
    done = subprocess.run([*DEMO, "--exit"], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Service complaints at Harbour Grill" in done.stdout
    assert "ALERT: critical, firing" in done.stdout
    assert f"Done: {len(story(datetime.now(UTC)))} reviews" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_ends_the_demo_quietly():
    with subprocess.Popen(DEMO, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            url = next(line for line in demo.stdout if line.startswith("Dashboard: ")).split()[1]
            assert "<html" in fetch(url)
            demo.send_signal(signal.SIGINT)
            assert (demo.communicate(timeout=120)[1], demo.returncode) == ("", 0)
        finally:
            demo.kill()
