"""Each method, argument and field in the API page's tables."""

import json
from fractions import Fraction

from scarbook import app
from scarbook.app import AnothersRuling, Campaign, Refusal, as_json
from scarbook.app.chopwood import Add, Attack, Duel, Fix, Hit, Wear
from scarbook.app.commands import Kill, Note, Rest, StartFight, StartSession
from scarbook.cli import Answer, do


def refusal_of(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except Refusal as refusal:
        return refusal
    raise AssertionError(f"{action} was not refused")


def ask(die):
    asked.append(die.label)
    return max(die.results)


def progress(done, total):
    assert done <= total


asked, shown, notices = [], [], []
Campaign.create("a.scarbook", "Marsh", system="chopwood", seed=1, gm="Ann", notify=print).close()
campaign = Campaign.open("a.scarbook", gm="Ann", notify=notices.append)
assert (campaign.name, campaign.system, campaign.gm) == ("Marsh", "chopwood", "Ann")
assert campaign.location == "a.scarbook"
assert app.__version__ >= "1.1.0"

# Rulings.
campaign.rule(StartSession(title="One"))
campaign.rule(Add(name="Mara", pc=True, die=8))
campaign.rule(Add(name="Thug"))
campaign.rule(Wear.of("mara", "Vest: 2 in 6 for torso (2 hits remain)"))
campaign.rule(StartFight(name="Docks", side=("mara",), against=("thug",)))
blows = Duel(first=Attack(who="mara", part="arms"), second=Attack(who="thug", part="legs"))
odds = campaign.odds(blows, fight="docks")
assert isinstance(odds, app.Odds)
assert sum(odds.outcomes.values()) == Fraction(1)
duel = campaign.rule(blows, note="Rain", typed="duel", fight="docks", ask=ask, show=shown.append)
assert isinstance(duel, app.Ruling)
assert (duel.ruling, duel.gm, duel.session, duel.fight) == (6, "Ann", 1, "Docks")
assert (duel.note, duel.typed, duel.amended, len(asked)) == ("Rain", "duel", False, 2)
assert duel.made_at.startswith("20")
assert [each.by_player for each in duel.rolls] == [False, False]
assert "chopwood.wound_taken" in [each["type"] for each in duel.events]
assert len(duel.facts) == len(duel.events)
assert "facts" not in as_json(duel)

# Reading.
status = campaign.status("thug", all=True, at=5)
assert isinstance(status, app.Status)
assert (status.campaign, status.branch, status.day, status.templates) == ("Marsh", "main", 0, ())
assert isinstance(status.combatants[0], app.CombatantView)
with campaign.read(players=False) as reader:
    assert isinstance(reader, app.Reader)
    assert (reader.name, reader.system, reader.branch) == ("Marsh", "chopwood", "main")
    head, cursor = reader.head, reader.cursor
    (thug,) = reader.status("thug", all=False, at=None).combatants
    assert (thug.name, thug.alive, thug.wounds, thug.details) == ("Thug", True, 1, {})
    assert [type(each) for each in reader.injuries(f"@{thug.id}", all=True)] == [app.InjuryView]
    assert len(list(reader.armour("mara", all=True))) == 1
    log = reader.log(who="mara", fight="docks", session=1, last=1, gm="Ann")
    assert [each.ruling for each in log] == [each.ruling for each in reader.why("thug", "arms")]
    (fight,) = reader.fights(last=1)
    assert isinstance(fight, app.FightView)
    assert (fight.number, fight.name, fight.state, fight.winner) == (1, "Docks", "open", None)
    assert [len(side.members) for side in reader.fight("docks", at=5).sides] == [1, 1]
    assert list(reader.sessions()) == [reader.session(1)]
    assert "death-instinct" in json.dumps(as_json(reader.house_rules()))
    assert list(reader.corrections(1)) == []
with campaign.read(players=True) as reader:
    die = reader.status("thug").combatants[0].die
    assert (str(die), as_json(die + 1)) == ("?", None)
assert isinstance(campaign.recap(1, players=True, gm="Ann", short=True), app.Recap)
assert len(campaign.recap(all=True).chapters) == 1
assert [type(each) for each in campaign.stats("mara", session=1, players=True)] == [app.Stats]
answer = do(campaign, "status mara")
assert isinstance(answer, Answer)
assert answer.data["combatants"][0]["name"] == "Mara"
assert "Mara" in "".join(answer.lines)

# Other hands.
with campaign.acting_as(gm="Bo") as bo:
    bo.rule(Note(text="Bo's"))
(change,) = campaign.changes(after=cursor, timeout=1)
assert isinstance(change, app.Change)
assert (change.action, change.gm, change.number, change.amendment) == ("ruling", "Bo", 7, None)
assert change.lines == change.ruling.lines
assert campaign.changes(after=change.cursor) == []
assert campaign.last_ruling() == (6, False)
anothers = refusal_of(campaign.undo)
assert isinstance(anothers, AnothersRuling)
assert anothers.code == "anothers_ruling"
assert refusal_of(campaign.undo, anyones=True, head=head).code == "stale"
(step,) = campaign.undo(1, anyones=True, head=anothers.head)
assert isinstance(step, app.Step)
assert (step.ruling.ruling, step.amendment) == (7, None)
assert len(campaign.redo(1)) == 1
mara = campaign.acting_as(player="mara")
assert do(mara, "roll d6 3").data["gm"] == "Mara (player)"
assert refusal_of(mara.rule, Rest(days=1)).code == "forbidden"

# Corrections.
fixed = campaign.amend(6, Fix(who="mara", part="legs"), fight="docks", progress=progress)
assert isinstance(fixed, app.Amendment)
assert (fixed.action, fixed.ruling, fixed.new_dice, fixed.rules_changed) == ("amend", 6, (), ())
assert {type(each) for each in fixed.present} == {app.Difference}
assert len(fixed.changed) == 1
campaign.rule(Rest(days=1))
assert refusal_of(campaign.commit, fixed).code == "stale"
assert campaign.commit(fixed, reason="Misheard", refresh=True).ruling == 6
killing = campaign.insert(6, Kill(who="thug"), fight=None)
assert [(each.ruling, bool(each.reason)) for each in killing.conflicts] == [(6, True)]
assert refusal_of(campaign.commit, killing).code == "conflict"
assert [each.mend for each in campaign.strike(3, mend=True).conflicts] == ["lapse", "lapse"]
assert campaign.mend(killing, {6: Note(text="No duel")}).conflicts[0].resolution
assert campaign.mend(killing, {6: None}).conflicts[0].ruling == 6
campaign.commit(killing, drop_conflicts=True, branch="dead")
assert {type(each) for each in campaign.audit(6, progress=progress)} == {app.AuditEntry}

# Branches, what-ifs and copies.
assert isinstance(campaign.switch("main"), app.Branch)
assert {type(each) for each in campaign.diff("main", "dead")} == {app.Difference}
campaign.branch("early", at=5)
assert sorted(each.name for each in campaign.branches()) == ["dead", "early", "main"]
campaign.commit(campaign.merge(branch="main", mend=True))
assert campaign.merge(branch="main").ruling == 0
whatif = campaign.whatif(at=None)
assert isinstance(whatif, app.WhatIf)
whatif.campaign.rule(Hit(target="mara", part="legs", no_save=True))
whatif.close()
whatif = campaign.whatif()
assert whatif.resumed
assert campaign.status("mara").combatants[0].wounds == 0
campaign.commit(whatif.keep(mend=True))
whatif.discard()
assert campaign.status("mara").combatants[0].wounds == 1

verdict = campaign.backup("copy.scarbook", progress=progress)
assert isinstance(verdict, app.Verdict)
assert (verdict.ok, verdict.first_bad_event, verdict.problem) == (True, None, None)
assert campaign.verify(head).head == verdict.head
assert campaign.merge("copy.scarbook").ruling == 0
assert campaign.rebuild(progress=progress) == verdict.events
log = campaign.export_log()
assert isinstance(log, app.ExportedLog)
heading, first, *_ = map(json.loads, log)
assert (heading["scarbook"], heading["format"], heading["head"]) == ("log", 1, verdict.head)
envelope = {"version", "topic", "topic_version", "ruling", "session", "recorded_at"}
assert first.keys() >= envelope | {"state", "hash"}
with Campaign.import_log(
    campaign.export_log(), lambda name: f"{name}.scarbook", gm="Bo", encoding=None, notify=print
) as imported:
    assert (imported.location, imported.verify().head) == ("Marsh.scarbook", verdict.head)
assert refusal_of(Campaign.restore, "copy.scarbook", "Marsh.scarbook", confirm=lambda _: False)
assert as_json(Campaign.restore("copy.scarbook", "restored.scarbook"))

# Codes.
for code, line in {
    "usage": "duel",
    "refused": "revive mara",
    "unknown_name": "kill nobody",
    "forbidden": "backup b.scarbook",
    "needs_yes": "strike 4",
    "exists": "branch dead",
}.items():
    assert refusal_of(do, campaign, line).code == code, line
assert refusal_of(Campaign.open, "none.scarbook").code == "no_campaign"
assert issubclass(app.Unconfirmed, Refusal)
campaign.close()
assert refusal_of(campaign.status).code == "closed"
assert notices == []
