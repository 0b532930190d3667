"""Getting a private answer to whoever asked."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import discord
from discord import ui

from scarbook.bot.replies import Button, Menu, Press, Reply

_LONGEST_LABEL = 80


def view_of(controls: Iterable[Button | Menu]) -> ui.View:
    """It is stopped, so discord.py keeps nothing of it. A press comes back with all it needs."""
    view = ui.View(timeout=None)
    for each in controls:
        view.add_item(_button(each) if isinstance(each, Button) else _menu(each))
    view.stop()
    return view


def _button(button: Button) -> ui.Button[ui.View]:
    style = discord.ButtonStyle.primary if button.is_next else discord.ButtonStyle.secondary
    return ui.Button(label=_cut(button.label), custom_id=button.press.custom_id, style=style)


def _menu(menu: Menu) -> ui.Select[ui.View]:
    options = [
        discord.SelectOption(label=_cut(label), value=value, default=value in menu.chosen)
        for value, label in menu.choices.items()
    ]
    most = min(menu.most, len(options))
    return ui.Select(
        custom_id=menu.press.custom_id, placeholder=menu.prompt, options=options, max_values=most
    )


def _cut(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def asking_for_a_die(press: Press) -> ui.Modal:
    modal = ui.Modal(title="Your own dice", custom_id=press.custom_id)
    box = ui.TextInput[ui.Modal](custom_id="die", max_length=6)
    modal.add_item(ui.Label(text="What it shows, or how many heads", component=box))
    modal.stop()
    return modal


def values_in(interaction: discord.Interaction) -> list[str]:
    """What was chosen in a menu, or typed as a die."""
    data: Any = interaction.data
    return data.get("values") or [each["component"]["value"] for each in data.get("components", ())]


def line_in(message: discord.Message | None) -> str:
    return (message.embeds[0].footer.text or "") if message and message.embeds else ""


async def deliver(interaction: discord.Interaction, reply: Reply) -> None:
    """The first message takes the deferred one's place, and the last has the controls."""
    for number, text in enumerate(reply.messages, 1):
        last = reply if number == len(reply.messages) else Reply([text])
        # A footer is the one place where Discord shows text, and gives it back, just as it is.
        embeds = [discord.Embed().set_footer(text=last.line)] * bool(last.line)
        files = [discord.File(BytesIO(last.file.data), last.file.name)] if last.file else []
        view = view_of(last.controls)
        if number == 1:
            await interaction.edit_original_response(
                content=text, embeds=embeds, attachments=files, view=view
            )
        else:
            await interaction.followup.send(
                text, embeds=embeds, files=files, view=view, ephemeral=True
            )
