"""Every rule that the app applies, in our own words, split into the book's part and our ruling."""

from rules.engine.moves import Option, Rule

# fmt: off
RULES = (
    Rule("C1", "Earning a card", "An earned card is new. Its source, usually the boss, writes a hardship on its back."),
    Rule("C2", "Trashing and playing",
         "A trashed card is simply gone. A played card shows its hardship, which goes on its holder's pile. "
         "Playing a rap also earns a tail.",
         "A tail earned between stories is tested at the next wrap-up."),
    Rule("C3", "Sticks and stones", "The boss decides whether a hardship is a stick or a stone.",
         "It counts as a stick until he says otherwise."),
    Rule("C4", "The pile", "Hardships wait until their holder is the principal at a wrap-up."),
    Rule("C5", "Cards that aren't there",
         ours="A forced loss of a card that isn't held lapses. A chosen cost must be paid in full. "
         "Nobody plays a rap by choice."),
    Rule("C6", "Trading",
         "Bulge, rap, berries, sticks and stones change hands at any time. Wine becomes bulge in a player's hand, "
         "and bulge becomes wine in the boss's.",
         "The boss takes no rap or berries."),
    Rule("C7", "Promises and lies",
         "A promise binds two parties to a trade on a condition, through a connection that the boss sets. Kept, it "
         "earns the boss a wine. Broken, it becomes a lie, and deals like it are barred.",
         "A kept promise's hardship goes on the boss's pile. Between stories its first party writes the wine."),
    Rule("C8", "Void promises", ours="An open promise is void once either party leaves play."),
    Rule("K1", "Joe", "Joe rolls a d8 for a d6, and a d12 for a d8.",
         "That covers runs, cameos, meddles and tugs, and not finger tests. K1 to K5 hold for a boss too."),
    Rule("K2", "Buttons", "Buttons gets a d12 in place of a d20, and rolls d12s in finger tests."),
    Rule("K3", "Mac and Ice", "Neither ever gets an advantage die. Mac may roll against his taste; no count moves."),
    Rule("K4", "Ice presses", "Ice can press a player whose taste is jack into helping. One who refuses earns a rap.",
         "Only as principal. The help is a cameo that can't be vetoed, and either answer uses that player's cameo."),
    Rule("K5", "Eye-glass",
         "Every berry that he would earn is a rap. He rolls d12s in finger tests, and is whacked if he is fingered.",
         "A berry that comes by trade is a rap too."),
    Rule("K6", "Specialties", ours="Everyone but Joe and Eye-glass has one to use. The table judges whether it fits."),
    Rule("K7", "Finger tests", ours="They are the dice for tails and for charges. Ugly Face is a d6 for everyone."),
    Rule("T1", "Seats", "Seats go clockwise, and the first is the boss's unless another is marked.",
         "A table needs three people."),
    Rule("T2", "The opening wine",
         "As play begins, everyone else writes the boss a wine and he trashes one unseen. With `prune` he trashes "
         "one more for every three of them."),
    Rule("T3", "Turns and laps",
         "Turns go clockwise from the seat after the boss's. When they reach him, the lap ends with his spotlight."),
    Rule("T4", "Stand-ins", "Whoever has the turn may make another player the principal.",
         "It uses the namer's turn, and the stand-in can't hand it on."),
    Rule("T5", "The boss's spotlight",
         "He gives one player a card, or has them play or trash one. For each further card, on that same player, "
         "he plays a wine.",
         "Opening the next story waives it."),
    Rule("T6", "Replacements", "Someone whose player is whacked or jailed picks an unused one.",
         "He starts with no cards, in the same seat, before the next story. With none left, the longest-held "
         "prisoner is released, or the table writes its own."),
    Rule("T7", "Coming and going",
         ours="A newcomer takes the last seat unless placed. The principal stays until his story ends. An absent "
         "boss has no spotlight and can't be challenged. A boss who quits names his successor."),
    Rule("T8", "The table's word",
         ours="The table may have anyone whacked or jailed at any step. A principal's story goes to its wrap-up, with "
         "no spotlight, or just ends if he had no agenda. If the boss falls, any story ends there, and the table names "
         "the player who succeeds him."),
    Rule("A1", "Take the lay", "The principal does the boss's job, unless he has more bulge than the boss has wine."),
    Rule("A2", "Put the screws on", "The principal goes after another player who holds rap.",
         "It fingers him only through the rap that it adds."),
    Rule("A3", "Tip your mitt",
         "The principal challenges the boss. First he trashes a bulge and a rap for each rap beyond his berries."),
    Rule("A4", "Passing", "A lay that isn't taken is offered again in the next story.",
         "The turn may be passed in place of an agenda, with no wrap-up."),
    Rule("A5", "Clichés",
         "The first use of a cliché in a story earns a presence, at most one a scene, as the table judges.",
         "The boss earns no presence."),
    Rule("A6", "Conflicts",
         "The winner of a real conflict between the principal and a cast member earns a presence. A principal who "
         "loses plays a berry, or a bulge if he has none."),
    Rule("A7", "Drinking deeply",
         "With fewer berries than the boss has wine, the principal may spend a presence for a berry. A second time "
         "needs the boss's approval."),
    Rule("D1", "Trust runs",
         "Each angle is worked once a story. Every total of 5 or more is a progress. The first failure ends the run "
         "and brings the angle's fallout."),
    Rule("D2", "The specialty", "Once a story, a whole run may be rolled on the specialty's d12.",
         "It is declared before the run's first die, and spent with that die."),
    Rule("D3", "Advantage dice",
         "A die becomes a d20 for a played bulge (the boss plays a wine), or by the principal's Daring Do, which "
         "earns a tail.",
         "It lasts for that one die. A second Daring Do in a story is allowed, with a reminder."),
    Rule("D4", "Taking a stick", "Having seen a die, the principal may trash a stick and take 1 off it.",
         "One stick a die, failed dice included. A stick that the same die has just revealed will do."),
    Rule("D5", "Meddling",
         "A cast member rolls a d6 for or against one of the principal's dice, as often in a story as he has bulge. "
         "For: the higher face stands. Against: matching the total cancels its progress, and the run goes on.",
         "His bulge counts at that moment. The stick comes off the highest face. Only a success can be opposed."),
    Rule("D6", "The boss meddles", "With more lies than open promises he may meddle, as often as he has wine."),
    Rule("D7", "Changing the last die",
         ours="A stick, meddle, face off or reroll acts as if it had come before the die's result. Notes, hardships, "
         "trades and new promises may come between; any other line settles the die. Once a card from the fallout "
         "has been traded on, it is too late."),
    Rule("D8", "Cameos",
         "Once a story, each cast member may earn a berry and make a d8 run that adds or removes progress. A failure "
         "ends it and earns him a rap, written by the principal.",
         "Progress can go below zero. A cameo also ends when another angle is opened or derailed."),
    Rule("D9", "The veto", "The boss may veto a cameo if he has more wine than that player has bulge.",
         "It comes before the first die, takes the berry back, and uses the cameo up."),
    Rule("D10", "Results without dice", ours="A run's result may be given outright. Only a face off can follow it."),
    Rule("E1", "Derail: a setup",
         "The principal plays a berry, unless a cast member owns up and a promise is struck.",
         "An angle is derailed once at most, before its first die. An averted setup leaves its run open."),
    Rule("E2", "Derail: meet the boss", "The principal takes a berry or one progress."),
    Rule("E3", "Derail: cool your heels", "A principal who holds rap trashes a rap and a berry."),
    Rule("E4", "Derailing a mitt", "Each derail costs the boss two played wine, and he has three at most."),
    Rule("F1", "Face offs",
         "When a run fails, a cast member with more berries than the principal may force one in place of the fallout."),
    Rule("F2", "Tugs",
         "Whoever has more bulge rolls a d8 against a d6; level, both roll a d6. The higher total pulls the rope a "
         "step. Two steps win, and so does doubling the other's total."),
    Rule("F3", "After a face off", "If the cast member wins, the story ends. Otherwise it goes on, with that run over.",
         "A lost story still has its wrap-up, and a lost mitt has failed."),
    Rule("W1", "The spotlight",
         "It goes to the most presence, and the boss breaks ties. A cast member may finish the principal (with more "
         "bulge than his bulge and berries), finger him (holding no rap, while he holds some) or drink with him "
         "(holding fewer berries). The principal takes a card of his choice."),
    Rule("W2", "Tails", "Everyone with tails and rap rolls a d6 for each tail. Any 1 and he is fingered.",
         "Someone fingered in the spotlight skips this."),
    Rule("W3", "Charges", "A fingered player may trade rap away, then rolls a d6 for each one left. Any 1 is jail.",
         "Whoever loses his last rap is clear at once."),
    Rule("W4", "The net", "Progress less the principal's pile, which is emptied. Below zero, he trashes a berry."),
    Rule("W5", "The pay",
         "A lay pays the principal a bulge for each 3 net, and the boss a wine for each 2. The screws give their "
         "target a rap for each 3.",
         "If the principal has just left play, his pile still counts and the others are still paid."),
    Rule("W6", "Burying lies", "The principal may give up bulge from the lay to trash lies.",
         "One for one, until the next story or the boss's spotlight."),
    Rule("W7", "The mitt's end", "A net of 5 whacks the boss and takes his place. Less, and the challenger is whacked.",
         "Each hardship on the boss's pile adds 1, and the pile is emptied. A challenger who has left play fails."),
    Rule("W8", "Succession",
         ours="The new boss's bulge becomes wine, topped up to the opening wine. His rap and berries go, with the old "
         "boss's wine and lies. A fresh lap starts at the seat after his."),
    Rule("W9", "The story ends", ours="All presence is cleared."),
    Rule("V1", "Rise and Fall", "With `rise-and-fall`, the first succession ends the campaign."),
    Rule("V2", "Ugly Face",
         "With `ugly-face`, the principal ends his story by rolling a d6 for each rap beyond his berries. "
         "Any 1 and he is whacked.",
         "The dice are counted after any trades."),
    Rule("V3", "Outside pressure",
         "With `outside-pressure`, a lap that earns less wine than half the other seats, rounded up, costs the boss "
         "a wine and his spotlight.",
         "Lays and kept promises count, and the wine is trashed."),
    Rule("V4", "Bloodthirst", "With `bloodthirst`, whoever finishes the principal takes one of his bulge."),
    Rule("V5", "Can't beat the rap",
         "With `cant-beat-the-rap`, the rap of a player who leaves without being fingered is shared evenly. "
         "The boss places the odd ones."),
    Rule("V6", "Sweet berries",
         "With `sweet-berries`, a played berry rolls a failed die again, and the principal may use up a fresh angle "
         "to turn a bulge into a berry.",
         "Only the principal rerolls, and what he spent on the old die is lost."),
    Rule("V7", "Showboating",
         "With `showboating`, the boss may make a cameo, for no berry, if he has more wine than the principal has "
         "berries.",
         "A failure costs him nothing."),
)

_SWITCH = ("off", "on")
OPTIONS = (
    Option("prune", _SWITCH, "The boss opens with one wine fewer for every three other people.", book=True,
           title="Prune the wine"),
    Option("rise-and-fall", _SWITCH, "The first succession wins the campaign.", book=True),
    Option("ugly-face", _SWITCH, "A principal with more rap than berries risks being whacked.", book=True),
    Option("outside-pressure", _SWITCH, "A lean lap costs the boss a wine and his spotlight.", book=True),
    Option("bloodthirst", _SWITCH, "Whoever finishes the principal takes one of his bulge.", book=True),
    Option("cant-beat-the-rap", _SWITCH, "A dead man's rap is shared among the living.", book=True,
           title="Can't beat the rap"),
    Option("sweet-berries", _SWITCH, "Berries buy rerolls, and an angle can be closed for one.", book=True),
    Option("showboating", _SWITCH, "The boss may make cameos.", book=True),
    Option("daring-do", ("any", "once"), "How often Daring Do may be used in a story.", title="Daring Do"),
    Option("advantage", ("roll", "run"), "Whether a d20 lasts for one die or for the rest of the run.",
           title="Advantage lasts"),
    Option("boss-hardships", ("help", "ignore"), "Whether the boss's pile helps a mitt against him.",
           title="The boss's hardships"),
)
# fmt: on
