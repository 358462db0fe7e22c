"""The tables of settings, from the definitions that the commands use."""

from collections import defaultdict

from aspectstream.cli.commands import COMMANDS, load_command
from aspectstream.cli.options import groups_of
from aspectstream.cli.setting import Setting, settings_of


def settings_tables() -> str:
    sections: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for command in COMMANDS:
        for group in groups_of(load_command(command)):
            heading = (group.__doc__ or group.__name__).splitlines()[0].rstrip(".")
            sections[heading, "".join(map(_row, settings_of(group)))][command] = None
    return "".join(
        f"\n### {heading}\n\nFor {', '.join(f'`{command}`' for command in commands)}.\n\n"
        f"| Flag | Default | Meaning |\n|---|---|---|\n{rows}"
        for (heading, rows), commands in sorted(sections.items(), key=lambda section: section[0][0])
    )


def _row(setting: Setting) -> str:
    flag = f"{setting.flag}, --no-{setting.flag[2:]}" if setting.is_switch else f"{setting.flag} {setting.metavar}"
    default = "required" if setting.required else setting.shown_default and f"`{setting.shown_default}`"
    cells = [f"`{flag}`", default, setting.description + (" Repeatable." if setting.repeatable else "")]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"
