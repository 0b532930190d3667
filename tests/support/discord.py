"""The real bot on a simulated Discord, with the limits that the simulation doesn't enforce."""

import asyncio
from contextlib import ExitStack
from contextvars import copy_context
from copy import deepcopy
from unittest.mock import patch

import discord
import pytest
import simcord

from scarbook.app import Campaign
from scarbook.app.door import Door
from scarbook.bot.answers import pass_on
from scarbook.bot.client import Bot

_AUTOCOMPLETE = 4


class Discord:
    """A server with one channel, which the bot's owner has linked unless told not to."""

    def __init__(self, gm, *, linked=True, guild=False):
        self.gm, self._linked, self._one_guild = gm, linked, guild
        self.warnings, self.invitations, self._people = [], [], {}
        self._is_asking = False

    def __enter__(self):
        with ExitStack() as stack:
            self._loop = stack.enter_context(asyncio.Runner()).get_loop()
            self._context = copy_context()
            simulation = simcord.run(_idle(), settle_timeout=60)
            self.env = self.run(simulation.__aenter__())
            stack.callback(lambda: self.run(simulation.__aexit__(None, None, None)))
            stack.enter_context(patch.object(Door, "run", self._watched(Door.run)))
            self.env.backend.subscribers.append(self._overhear)
            self.guild = self.env.create_guild()
            self.channel = self.guild.create_text_channel("table")
            self.owner, self._running = self.user("owner"), stack.enter_context(ExitStack())
            self.start()
            if self._linked:
                self.owner("link channel")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind, *_):
        with self._stack:
            if not kind:
                self._check_limits()

    def run(self, step):
        """Every step has the one context, in which the simulation keeps its clock."""
        task = asyncio.Task(step, loop=self._loop, context=self._context)
        return self._loop.run_until_complete(task)

    def _overhear(self, event, payload):
        if event == "INTERACTION_CREATE":
            self.last_interaction = deepcopy(payload)

    def start(self):
        owner, opened = self.owner.id, Campaign.open(self.gm.location, notify=pass_on)
        campaign = self._running.enter_context(opened)

        class Owned(Bot):
            async def application_info(self):
                info = await super().application_info()
                info.owner = discord.Object(owner)
                return info

        guild = self.guild.id if self._one_guild else None
        self.bot = Owned(campaign, guild, self.warnings.append, self.invitations.append)
        self.run(self.env.restart_bot(self.bot))
        self._running.callback(self.bot._table.close)

    def stop(self):
        self.run(self.env.restart_bot(_idle()))
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def user(self, name, roles=()):
        if name not in self._people:
            member = self.guild.add_member(self.env.create_user(name), roles=roles)
            self._people[name] = User(self, member)
        return self._people[name]

    def player(self, character):
        user = self.user(f"plays-{character.lower()}")
        said = self.owner("link player", user=user.actor, character=character).text
        assert f"plays {character}" in said, said
        return user

    def deliver(self, interaction):
        """As the gateway would, if it sent one a second time."""

        async def again():
            self.env.backend.emit("INTERACTION_CREATE", interaction)
            await self.env.settle()

        self.run(again())

    def press_twice(self, user, answer, label):
        """The second press is on the message as it was before the first had changed it."""
        message = self.env.backend.get_message(answer.last.channel_id, answer.last.id)
        was = deepcopy(vars(message))
        user.press(answer.last, label)
        vars(message).update(was)
        return user.press(answer.last, label)

    def wait(self, seconds=5):
        self.run(self.env.advance_time(seconds))

    def _public(self):
        self.wait()
        history = self.channel.history()
        return [e for e in history if not e.flags.ephemeral and e.type.name == "default"]

    @property
    def told(self):
        """What the channel has, but for the pinned fight."""
        return [each.content for each in self._public() if not _is_the_fight(each)]

    @property
    def fight(self):
        (message,) = filter(_is_the_fight, self._public())
        return message

    @property
    def picture(self):
        return self.run(self.fight.attachments[0].read())

    def _watched(self, run):
        """Discord waits three seconds for a first answer, so none may wait for the campaign."""

        def watched(door, request):
            asked = list(self.env.backend.interactions.values())[-1:]
            if asyncio._get_running_loop() is self._loop:
                self.warnings.append(f"{request} held up the event loop.")
            if any(e.type != _AUTOCOMPLETE and not e.responded for e in asked) and self._is_asking:
                self.warnings.append(f"{request} came before the first answer.")
            return run(door, request)

        return watched

    def ask(self, interaction):
        self._is_asking = True
        try:
            return self.run(interaction)
        finally:
            self._is_asking = False

    def _check_limits(self):
        assert not self.warnings
        for interaction in self.env.backend.interactions.values():
            assert len(interaction.autocomplete_choices or ()) <= 25
        for message in self.env.backend.messages[self.channel.id].values():
            assert len(message.content.encode("utf-16-le")) <= 2 * 2000
            assert not (message.mention_everyone or message.ping_user_ids or message.ping_role_ids)
            allowed = message.allowed_mentions
            if message.content and message.type != discord.MessageType.pins_add.value:
                assert (allowed.everyone, allowed.users, allowed.roles) == (False, set(), set())


def _idle():
    return discord.Client(intents=discord.Intents(guilds=True))


def _is_the_fight(message):
    return message.pinned or bool(message.attachments)


class User:
    def __init__(self, server, actor):
        self.server, self.actor, self.id = server, actor, actor.id

    def __call__(self, command, /, channel=None, **options):
        asked = self.actor.slash(channel or self.server.channel, command, **options)
        return Answer(self, self.server.ask(asked))

    def do(self, *lines):
        return [self("do", line=line) for line in lines][-1]

    def suggested(self, command, option, typed="", **filled):
        asked = self.actor.autocomplete(self.server.channel, command, option, typed, **filled)
        return {each["value"]: each["name"] for each in self.server.run(asked)}

    def press(self, message, label):
        return Answer(self, self.server.ask(self.actor.click(message, label=label)))


class Answer:
    """A private answer, as it was when it came. Its controls are on its last message."""

    def __init__(self, user, result):
        self.user, self.result = user, result
        self.messages = [result.response, *result.followups]
        assert all(each.ephemeral for each in self.messages)
        self.last = self.messages[-1]
        self.texts = [each.content for each in self.messages]
        self.text = "\n".join(self.texts)
        assert "itself has failed" not in self.text
        self.controls = [each for row in self.last.components for each in row["components"]]

    @property
    def buttons(self):
        return [each["label"] for each in self.controls if "label" in each]

    def menu(self, prompt):
        (found,) = (e for e in self.controls if e.get("placeholder", "").startswith(prompt))
        return found

    def choices(self, prompt):
        return [each["label"] for each in self.menu(prompt)["options"]]

    def press(self, label):
        return self.user.press(self.last, label)

    def choose(self, prompt, *labels):
        menu = self.menu(prompt)
        values = {each["label"]: each["value"] for each in menu["options"]}
        return self.choose_values(prompt, [values[each] for each in labels])

    def choose_values(self, prompt, values):
        asked = self.user.actor.select(self.last, values, custom_id=self.menu(prompt)["custom_id"])
        return Answer(self.user, self.user.server.ask(asked))

    def at_random(self, chance):
        control = chance.choice(self.controls)
        if "options" in control:
            some = chance.sample(control["options"], chance.randint(1, control["max_values"]))
            return self.choose_values(control["placeholder"], [each["value"] for each in some])
        if control["custom_id"].startswith("throw"):
            return self.throw(chance.randint(0, 5), control["label"])
        return self.press(control["label"])

    def throw(self, die, label="My own dice"):
        run, actor = self.user.server.ask, self.user.actor
        shown = run(actor.click(self.last, label=label))
        return Answer(self.user, run(actor.submit_modal(shown, {"die": str(die)})))

    @property
    def file(self):
        (attached,) = self.last.attachments
        return attached.filename, self.user.server.run(attached.read()).decode()


@pytest.fixture
def server(gm):
    """Mara and Jo face two thugs, in a fight that the channel has been told of. Next is #5."""
    gm("add Mara --pc", "add Jo --pc", "add Thug --count 2")
    with Discord(gm) as server:
        server.owner("fight", name="Docks", who="party vs thug1-2")
        yield server
