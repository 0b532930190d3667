"""Each name that the three modules of commands list, ruled or read as a bot would."""

from scarbook.app import Campaign, Command, GamePlugin, chopwood, commands, underworld

assert callable(GamePlugin)


def play(campaign, *rulings):
    for command in rulings:
        assert isinstance(command, Command)
        assert campaign.rule(command).lines


def shared(campaign):
    play(
        campaign,
        commands.StartSession(title="One"),
        commands.Note(text="Hush", secret=True),
        commands.Rename(who="rat", name="Big Rat"),
        commands.Reveal(who="spy"),
        commands.SetDetail(who="ash", key="class", text="Thief", shown=True),
        commands.AddTag(who="ash", text="poisoned", days=3),
        commands.RemoveTag(who="ash", text="pois"),
        commands.RollDice(sides=6, count=2, modifier=1, faces=(4, None), who="ash"),
        commands.StartFight(name="Docks", side=("ash",), against=("rat",)),
        commands.Join(who=("spy",), ally="rat"),
        commands.Flee(who=("spy",)),
        commands.StartFight(name="Roof", side=("ash",), against=("spy", "rat")),
        commands.Yield(who=("spy",)),
        commands.EndFight(winner="ash"),
        commands.Resume(fight="docks"),
        commands.EndFight(),
        commands.Give(who="ash", gear="vest", to="spy"),
        commands.Drop(who="spy", gear="vest"),
        commands.Kill(who="spy"),
        commands.Revive(who="spy"),
        commands.Retire(who="spy", retired=True),
        commands.Rest(days=2),
        commands.EndSession(),
    )
    assert campaign.status().day == 2


with Campaign.create("chopwood.scarbook", "Marsh", seed=1) as campaign:
    blow = chopwood.Attack(who="ash", target="rat", part="tail", roll=3)
    play(
        campaign,
        commands.SetRule(name="death-instinct", value="off"),
        chopwood.Add(name="Ash", pc=True, die=chopwood.parse_die("d6")),
        chopwood.Add(name="Rat", parts=chopwood.parse_parts("body*, tail")),
        chopwood.Add(name="Spy", hidden=True),
        chopwood.Edit(who="rat", wound_limit=5),
        chopwood.Improve(who="ash"),
        chopwood.Wear.of("ash", "Vest: 2 in 6 for torso (2 hits remain)"),
        chopwood.Hit(target="ash", part="torso", save=1),
        chopwood.Repair(who="ash", gear="vest", hits=1),
        chopwood.Hit(target="ash", part="torso", save=1),
        chopwood.RepairAll(who="ash"),
        chopwood.Stack(who="ash", gear="vest", gain="hits"),
        chopwood.Round(attacks=(blow,)),
        chopwood.SetDrawback(who="rat", part="tail", drawback="Droops"),
        chopwood.Heal(who="rat", part="tail", scar="A kink"),
        chopwood.Hit(target="ash", part="legs", no_save=True),
        chopwood.HealAll(who="ash", regrow=True),
        commands.EndFight(),
    )
    (ash,) = campaign.status("ash").combatants
    assert isinstance(ash, chopwood.FighterView)
    assert isinstance(ash.armour[0], chopwood.PieceView)
    assert (ash.die, ash.wounds) == (8, 0)
    shared(campaign)

with Campaign.create("underworld.scarbook", "Deeps", system="underworld", seed=1) as campaign:
    play(
        campaign,
        underworld.Add(name="Ash", pc=True, attack=3),
        underworld.Add(name="Rat"),
        underworld.Add(name="Spy", hidden=True),
        underworld.Edit(who="ash", defence=2, initiative=2),
        underworld.Arm(who="ash", weapon=underworld.WeaponSpec(name="Knife", coins=2)),
        underworld.Wear.of("ash", "Vest: 1 coin"),
        underworld.KeepAdvantage(who="ash", name="Karate"),
        underworld.Check(who="ash", needed=1, trait=True, heads=2),
        commands.StartFight(name="Pit", side=("ash",), against=("rat",)),
        underworld.Initiative(entrants=(underworld.Entrant(who="ash", heads=2),)),
        underworld.Attack(who="ash", target="rat", weapon="knife", attack_heads=0),
        underworld.NextTurn(),
        underworld.Hit(target="ash", severity="light"),
        underworld.Heal(who="ash", severity="light", scar="A nick"),
        underworld.Hit(target="ash", severity="light", scale="non-lethal"),
        underworld.Wake(who="ash"),
        underworld.Hit(target="rat", severity="light"),
        underworld.HealAll(who="rat"),
        commands.EndFight(),
        underworld.StartAbstractFight(name="Parley", side=("ash",), against=("rat",)),
        underworld.DeclareGoal(who="ash", goal="capture"),
        underworld.DeclareGoal(who="rat", goal="kill"),
        underworld.DeclareAdvantage(who="ash", name="Surprise"),
        underworld.ThrowTokens(first="HHT", second="TTT"),
        underworld.Flip(who="ash", advantage="surprise", whose="own", token="goal"),
    )
    status = campaign.status("ash")
    (ash,), fight = status.combatants, campaign.status().fight
    assert isinstance(ash, underworld.FighterView)
    assert isinstance(ash.armour[0], underworld.PieceView)
    assert isinstance(ash.weapons[0], underworld.WeaponView)
    assert isinstance(fight, underworld.UnderworldFightView)
    assert isinstance(fight.sides[0], underworld.UnderworldSideView)
    play(campaign, underworld.Settle())
    shared(campaign)
