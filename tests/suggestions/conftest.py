import re

import pytest

from aspectstream.suggestions.judged import Guess, Judged


@pytest.fixture(scope="session")
def judged():
    """Sentences as an engine would mark them, with [targets] and *evidence*, each in several wordings."""

    def judge(marked, aspect=None, polarity=None, times=6):
        sentences = []
        for number in range(times):
            text = re.sub(r"[][*]", "", marked) + f" ({number})"

            def spans(pattern, text=text):
                return tuple((at := text.index(word), at + len(word)) for word in re.findall(pattern, marked))

            guesses = (Guess(aspect, polarity, spans(r"\[(.*?)\]"), spans(r"\*(.*?)\*")),) if aspect else ()
            sentences.append(Judged(text, guesses))
        return sentences

    return judge
