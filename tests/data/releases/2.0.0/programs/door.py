"""Questions, doing a request once, onlookers and game files, as the API page has them."""

from scarbook.app import Answers, Campaign, DieWanted, Preview, Refusal, Repeated, Seen
from scarbook.app.files import Act, Add
from scarbook.cli import do, write_chronicle

with Campaign.create("door.scarbook", "The Fen", system="5e") as campaign:
    campaign.rule(Add(name="Jo", pc=True, hp=7))
    campaign.rule(Act(action="damage", who="jo", numbers=(5,)))
    assert do(campaign, "status jo").data["combatants"][0]["pools"]["hp"]["now"] == 2

    request, dice = campaign.request("roll 2d6"), {}
    while isinstance(
        made := campaign.run(request, answers=Answers(dice, physical=True)), DieWanted
    ):
        assert made.asked.label and 4 in made.asked.results
        dice[made.key] = 4
    assert made.lines == ("The GM rolls 2d6: 4 + 4 = 8.",)

    note = campaign.request("note The ferryman waits.")
    campaign.run(note, once="a key")
    assert isinstance(campaign.run(note, once="a key"), Repeated)
    assert len(campaign.search("ferryman")) == 1

    strike = campaign.request("strike 2")
    preview = campaign.run(strike)
    assert isinstance(preview, Preview) and preview.amendment.present
    campaign.run(strike, answers=Answers(confirmed=preview.mark))
    assert campaign.changes()[-1].action == "strike"

    codes = []
    for hands, seen in ((campaign, Seen(cursor=0)), (campaign.as_onlooker(), None)):
        try:
            hands.run(hands.request("roll d6"), seen=seen)
        except Refusal as refusal:
            codes.append(refusal.code)
    assert codes == ["stale", "forbidden"]
    write_chronicle(campaign, "site")
