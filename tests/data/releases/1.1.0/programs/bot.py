"""The examples of the API's page, as that release printed them."""

from scarbook.app import Campaign, Refusal, as_json
from scarbook.app.chopwood import Add, Attack, Duel, Wear
from scarbook.cli import do

with Campaign.create("bot.scarbook", "The Marsh") as campaign:
    campaign.rule(Add(name="Mara", pc=True, die=6))
    campaign.rule(Add(name="Thug"))

    mara, thug = Attack(who="mara", part="arms", roll=1), Attack(who="thug", part="legs", roll=4)
    duel = campaign.rule(Duel(first=mara, second=thug))
    print(duel.lines[-1])

    try:
        campaign.rule(Wear.of("marra", "Boots: 6 in 6 for legs (1 hit remains)"))
    except Refusal as refusal:
        print(refusal)

    # An amendment is a preview until it is committed.
    boots = campaign.insert(duel.ruling, Wear.of("mara", "Boots: 6 in 6 for legs (1 hit remains)"))
    campaign.commit(boots, reason="She had her boots on")

    with campaign.read(players=True) as reader:
        for combatant in as_json(reader.status())["combatants"]:
            print(combatant["name"], combatant["die"], combatant["wounds"])


class Bot:
    def __init__(self, campaign, seats):
        """`seats` has, for each user of the chat, either gm=NAME or player=CHARACTER."""
        self.seats = {user: campaign.acting_as(**seat) for user, seat in seats.items()}
        self.cursor = 0

    def on_message(self, user, text):
        """Answer in private."""
        try:
            post(user, *do(self.seats[user], text).lines)
        except Refusal as refusal:
            post(user, f"({refusal.code}) {refusal}")

    def announce(self, user, timeout=0):
        """Tell the channel what is new, as this user may see it."""
        for change in self.seats[user].changes(after=self.cursor, timeout=timeout):
            post("all", *change.lines)
            self.cursor = change.cursor


def post(to, *lines):
    print(f"To {to}:", *lines)


with Campaign.create("chat.scarbook", "The Deeps", system="underworld") as campaign:
    do(campaign, "add Ash --pc")
    bot = Bot(campaign, {"gm": {"gm": "GM"}, "ash": {"player": "Ash"}})
    bot.on_message("gm", "note --secret The ferryman is a ghoul.")
    bot.on_message("ash", "check ash 1 --heads 1")
    bot.on_message("ash", "undo")
    bot.announce("ash")
