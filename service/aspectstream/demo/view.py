"""The demo in the terminal: a line for each new review, a panel for each alert, and a footer that stays in sight."""

from collections import Counter

from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from aspectstream.events import Alert, Analysis, Opinion
from aspectstream.terminal import printable

_COLOURS = {"positive": "green", "negative": "red", "neutral": "yellow"}
_SIGNS = {"positive": "+", "negative": "-", "neutral": "="}
_ENTITY_WIDTH = 19
_THEME_WIDTH = 11


class View:
    def __init__(self, console: Console) -> None:
        self.reviews: Counter[str] = Counter()
        self._complaints: Counter[tuple[str, str]] = Counter()
        self._opinions = 0
        self._alerts: set[str] = set()
        self._console = console
        self._url = ""
        self.footer = Live(console=console, transient=True, refresh_per_second=4, get_renderable=self._footer)

    def say(self, text: str, style: str = "") -> None:
        self._console.print(Text(text, style), soft_wrap=True)

    def show_address(self, url: str) -> None:
        self._url = url
        self.say(f"Dashboard: {url}", "bold cyan")

    def show_analysis(self, analysis: Analysis) -> None:
        """History is only counted. A new review is shown by its complaints, or else by its surest opinion."""
        entity = printable(analysis.entity or analysis.domain)
        complaints = {each.theme: each for each in analysis.opinions if each.polarity == "negative"}
        self.reviews[entity] += 1
        self._opinions += len(analysis.opinions)
        self._complaints.update((entity, theme) for theme in complaints)
        if analysis.backfill:
            return
        surest = sorted(analysis.opinions, key=lambda each: each.confidence)[-1:]
        for place, opinion in enumerate(complaints.values() or surest):
            line = Table.grid(Column(width=_ENTITY_WIDTH), Column(width=_THEME_WIDTH), Column(overflow="fold"))
            theme = Text(f"{_SIGNS[opinion.polarity]} {printable(opinion.theme)}", _COLOURS[opinion.polarity])
            line.add_row(Text("" if place else entity), theme, _highlighted(opinion))
            self._console.print(line)

    def show_alert(self, alert: Alert) -> None:
        self._alerts.add(alert.id)
        quotes = [Text(f'  "{printable(example.text)}"', "italic") for example in alert.examples]
        body = Group(Text(printable(alert.summary), "bold"), *quotes)
        title = Text(f"ALERT: {alert.kind}, {alert.state}", "bold")
        colour = "red" if alert.state == "firing" else "green"
        self._console.print(Panel(body, title=title, title_align="left", border_style=colour))

    def show_summary(self) -> None:
        by_theme = Counter(theme for _, theme in self._complaints.elements())
        themes = [theme for theme, _ in by_theme.most_common(5)]
        table = Table("", *(Column(Text(name), justify="right") for name in ["reviews", *themes]), box=None)
        for entity, count in self.reviews.most_common():
            table.add_row(
                Text(entity), str(count), *(f"{self._complaints[entity, each] / count:.0%}" for each in themes)
            )
        self.say("\nThe share of reviews that complain of each theme, history included:", "bold")
        self._console.print(table)
        self.say(f"\nDone: {self._totals()}.", "bold")

    def _footer(self) -> Text:
        return Text.assemble("\n", (self._totals(), "dim"), "   ", (self._url, "bold cyan"))

    def _totals(self) -> str:
        return f"{self.reviews.total()} reviews, {self._opinions} opinions, {len(self._alerts)} alerts"


def _highlighted(opinion: Opinion) -> Text:
    text, start = Text(printable(opinion.sentence.text)), opinion.sentence.start
    for span in opinion.targets:
        text.stylize("underline", span.start - start, span.end - start)
    for span in opinion.evidence:
        text.stylize(f"bold {_COLOURS[opinion.polarity]}", span.start - start, span.end - start)
    return text
