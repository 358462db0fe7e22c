"""The closing summary of `analyze`, for a person to read."""

from collections import Counter
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from aspectstream.files.summary import MOST_ENTITIES, Summary
from aspectstream.model_folder import DEFAULT_DOMAIN, bundled_domains
from aspectstream.terminal import printable
from aspectstream.text.cleaning import readable

_ENTITIES_SHOWN = 10
_LONGEST_QUOTE = 200
_LOG_WIDTH = 120


def print_summary(summary: Summary, bad_rows: int, stream: TextIO) -> None:
    console = Console(file=stream, width=None if stream.isatty() else _LOG_WIDTH, highlight=False)
    with console.capture() as captured:
        console.print()
        console.print(Text(_totals(summary, bad_rows), style="bold"))
        if summary.domains:
            console.print(Text(_domains(summary)))
        themes = [_themes(summary, domain) for domain in sorted(summary.domains)]
        for table in (*themes, _entities(summary), _critical(summary)):
            if table.row_count:
                console.print()
                console.print(table)
    text = "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())
    # UTF-8 whatever the locale, like the results.
    stream.buffer.write(text.encode())
    stream.flush()


def _totals(summary: Summary, bad_rows: int) -> str:
    statuses = summary.statuses
    others = {
        "empty": statuses["empty"],
        "deleted": statuses["deleted"],
        "not in English": statuses["unsupported_language"],
        "bad row" if bad_rows == 1 else "bad rows": bad_rows,
    }
    totals = f"{_counted(statuses['analyzed'], 'review')} analyzed, with {_counted(summary.opinions, 'opinion')}"
    return "; ".join([totals, *(f"{count:,} {what}" for what, count in others.items() if count)]) + "."


def _domains(summary: Summary) -> str:
    """Reviews of another domain give plausible results too, so a forgotten --domain would not show otherwise."""
    if list(summary.domains) == [DEFAULT_DOMAIN]:
        others = " or ".join(name for name in bundled_domains() if name != DEFAULT_DOMAIN)
        return f"Read as reviews of {DEFAULT_DOMAIN}. If they are of {others}, say so with --domain."
    read = ", ".join(f"{domain} ({counts.reviews:,})" for domain, counts in sorted(summary.domains.items()))
    return printable(f"Read as reviews of {read}.")


def _themes(summary: Summary, domain: str) -> Table:
    name = "Theme" if len(summary.domains) == 1 else printable(f"Theme of {domain}")
    table = _table(name, ["Praise", "Complaints"], "Telling sentences")
    total = summary.domains[domain]
    for theme in sorted(total.praise | total.complaints, key=lambda each: (-total.complaints[each], each)):
        praise, complaint = (summary.telling_sentence(domain, theme, each) for each in ("positive", "negative"))
        quotes = [_sentence(praise, "+ ", "green"), _sentence(complaint, "- ", "red")]
        counts = _share(total.praise[theme], total.reviews), _share(total.complaints[theme], total.reviews)
        table.add_row(_quote(theme), *counts, Text("\n").join(filter(None, quotes)))
    return table


def _entities(summary: Summary) -> Table:
    table = _table("Entity", ["Reviews", "Praise", "Complaints"], "Most praised", "Most complained of")
    ranked = sorted(summary.entities.items(), key=lambda each: (-each[1].complaining, -each[1].reviews, each[0]))
    for entity, counts in ranked[:_ENTITIES_SHOWN]:
        shares = _share(counts.praising, counts.reviews), _share(counts.complaining, counts.reviews)
        table.add_row(_quote(entity), f"{counts.reviews:,}", *shares, _top(counts.praise), _top(counts.complaints))
    if len(ranked) > _ENTITIES_SHOWN:
        among = f"the first {MOST_ENTITIES:,}" if len(ranked) == MOST_ENTITIES else f"{len(ranked):,}"
        table.caption = f"The {_ENTITIES_SHOWN} of {among} entities with most complaints."
    return table


def _critical(summary: Summary) -> Table:
    table = _table("Critical", ["Reviews"], "First review", "Sentence")
    for concept, count in summary.critical.most_common():
        review_id, sentence = summary.critical_examples[concept]
        table.add_row(_quote(concept, style="bold red"), f"{count:,}", _quote(review_id), _sentence(sentence))
    return table


def _table(name: str, numbers: list[str], *texts: str) -> Table:
    columns = [
        Column(Text(name), max_width=40, overflow="fold"),
        *(Column(number, justify="right", no_wrap=True) for number in numbers),
        *(Column(text, overflow="fold") for text in texts),
    ]
    return Table(*columns, box=None, pad_edge=False, caption_justify="left")


def _sentence(text: str | None, mark: str = "", style: str = "") -> Text:
    return _quote(readable(text or ""), mark, style)


def _quote(text: str | None, mark: str = "", style: str = "") -> Text:
    """As `Text`, square brackets in a review are not taken for markup."""
    if not text:
        return Text()
    return Text(mark + printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."), style=style)


def _top(themes: Counter[str]) -> Text:
    return _quote(", ".join(f"{theme} {count:,}" for theme, count in themes.most_common(2)))


def _share(count: int, reviews: int) -> str:
    return f"{count:,} {count / reviews:>4.0%}"


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" + ("" if count == 1 else "s")
