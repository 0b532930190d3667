"""Live commands do no more to the projections in a long campaign than in a short one.

The work is counted in steps of SQLite's virtual machine, so no clock is involved. A query that
scans a table, or that loads everyone who ever lived, takes many more.
"""

import pytest
from sqlalchemy import event

from scarbook.app import Campaign
from scarbook.app.chopwood import Add, Attack, Duel, Heal, Hit, Repair, Wear
from scarbook.app.commands import EndFight, Kill, StartFight, StartSession
from scarbook.app.games import find_game
from scarbook.cli import do
from scarbook.store.log import schema
from scarbook.store.log.application import SNAPSHOT_EVERY, EventLog
from support.scratch import log_rows, projection_rows


def in_blocks_of(rulings, monkeypatch):
    """The index of words does more at the start of a block, so each turn of play fills just one."""
    monkeypatch.setattr("scarbook.projections.sql.word_index.BLOCK", rulings)


def play_sessions(campaign, count):
    with campaign.sitting.storage.database.transaction(write=True):
        for _ in range(count):
            campaign.rule(StartSession())
            (thug,) = campaign.rule(Add(name="Thug", count=1)).names.values()
            campaign.rule(StartFight(name="Brawl", side=("mara",), against=(thug,)))
            campaign.rule(Hit(target="mara", part="torso", save=1))
            campaign.rule(Hit(target="mara", part="legs"))
            campaign.rule(Kill(who=thug))
            campaign.rule(EndFight())
            campaign.rule(Repair(who="mara", gear="vest"))
            campaign.rule(Heal(who="mara", part="legs"))


def steps_of_live_commands(path):
    """Each command opens the campaign afresh, so that nothing is answered from memory."""
    duel = Duel(first=Attack(who="mar", part="arms", roll=1), second=Attack(who="jo", part="arms"))
    with Campaign.open(path) as campaign:
        last = campaign.status().ruling

    def reading(method):
        def command(campaign):
            with campaign.read(players=True) as reader:
                method(reader)

        return command

    commands = {
        "duel": lambda campaign: campaign.rule(duel.but(second=duel.second.but(roll=4))),
        "undo": lambda campaign: campaign.undo(),
        "status": lambda campaign: campaign.status(),
        "status --at": lambda campaign: campaign.status(at=last - 5),
        "status --players": reading(lambda reader: reader.status()),
        "log --last": reading(lambda reader: list(reader.log(last=5))),
        "log --session": reading(lambda reader: list(reader.log(session=2))),
        "strike": lambda campaign: campaign.commit(campaign.strike(last - 5), drop_conflicts=True),
        "undo strike": lambda campaign: campaign.undo(),
    }
    return {name: steps_of(command, path) for name, command in commands.items()}


def steps_of(command, path):
    steps = []

    def count(connection, cursor, statement, *_):
        # What is read of the snapshot and the log after it depends on where the log happens to end.
        of_log = "FROM events" in statement or "FROM snapshots" in statement
        counter = None if of_log else lambda: steps.append(None)
        cursor.connection.set_progress_handler(counter, 1)

    with Campaign.open(path) as campaign:
        event.listen(campaign.sitting.storage.database.engine, "before_cursor_execute", count)
        command(campaign)
    return len(steps)


def test_live_commands_take_no_more_steps_after_a_hundred_game_sessions(tmp_path, monkeypatch):
    in_blocks_of(9, monkeypatch)
    path = tmp_path / "c.scarbook"
    with Campaign.create(path, "Marsh", seed=1) as campaign:
        campaign.rule(Add(name="Mara", pc=True))
        campaign.rule(Add(name="Jo", pc=True))
        campaign.rule(Wear.of("mara", "Vest: 2 in 6 for torso (2 hits remain)"))
        play_sessions(campaign, 3)
        short = steps_of_live_commands(path)
        play_sessions(campaign, 100)
    assert min(short.values()) > 0
    assert steps_of_live_commands(path) == pytest.approx(short, rel=0.05)


def test_a_long_log_without_a_snapshot_gives_its_history_without_reading_its_facts(
    tmp_path, monkeypatch
):
    path = tmp_path / "c.scarbook"
    with Campaign.create(path, "Marsh", seed=1) as campaign:
        campaign.rule(Add(name="Rat", count=SNAPSHOT_EVERY // 2))
        campaign.branch("what if")
        campaign.rule(Kill(who="rat1"))
        campaign.commit(campaign.insert(2, Kill(who="rat2")))
        campaign.undo()
        campaign.switch("main")
        campaign.rule(Kill(who="rat3"))
        with campaign.sitting.storage.writing() as work:
            expected = work.history
            work.connection.execute(schema.snapshots.delete())
        codec, topics = find_game("chopwood").codec, []
        log, decode = EventLog(campaign.sitting.storage.database, codec), codec.decode
        monkeypatch.setattr(codec, "decode", lambda row: topics.append(row.topic) or decode(row))
        assert log.history(log.tip()) == expected
    assert {topic.partition(".")[0] for topic in topics} == {"history"}


@pytest.mark.slow
@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_in_a_fight_that_never_ends_a_ruling_takes_no_more_steps_or_bytes(
    tmp_path, system, monkeypatch
):
    blows = {
        "chopwood": ["duel mara legs 4, {0} legs 1", "round mara {0} arms 4", "round"],
        "underworld": [
            "join {0}",
            "initiative {0} 0",
            "attack mara {0} heads 1 0 damage 0",
            "next",
        ],
    }
    in_blocks_of(len(blows[system]) + 3, monkeypatch)
    path = tmp_path / "c.scarbook"

    def fight(campaign, foe):
        for line in ["add {0}", "tag {0} wet --rounds 9", *blows[system], "kill {0}"]:
            do(campaign, line.format(f"foe{foe}"))
        with campaign.read() as reader:
            reader.glance()

    def cost(foe):
        def size():
            with Campaign.open(path) as campaign:
                return len(repr([projection_rows(campaign), log_rows(campaign)]))

        before = size()
        return steps_of(lambda campaign: fight(campaign, foe), path), size() - before

    with Campaign.create(path, "Siege", system=system, seed=1) as campaign:
        for line in ("add Mara --pc", "add Gate", "fight Siege mara vs gate"):
            do(campaign, line)
        fight(campaign, 100)
        early = cost(101)
        with campaign.sitting.storage.database.transaction(write=True):
            for foe in range(102, 200):
                fight(campaign, foe)
    # Longer numbers and ids take a few more bytes.
    assert cost(200) == pytest.approx(early, rel=0.08)
