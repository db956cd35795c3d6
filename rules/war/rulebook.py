"""Every rule that the app applies, in our own words, split into the book's part and our house rule."""

from rules.engine.moves import Option, Rule
from rules.war import _switches

# fmt: off
RULES = (
    Rule("U1", "The Foe and the Allies",
         "A table is three to five people. One of them is the Foe, and the rest are Allies.",
         "Seats are entered clockwise, and the first is the Foe's unless another is marked."),
    Rule("U2", "The War Sheet", "The table settles four things: the war, the Troopers' side, the front and the unit."),
    Rule("U3", "Making a Trooper",
         "An Ally names his Trooper and a next of kin. The sheet then passes to the right twice, the Foe included: "
         "first for a background, then for a last night at home. Every Ally has chips of his own colour.",
         "Any of the texts may wait. The app hands out the colours by seat."),
    Rule("U4", "A fresh Trooper", "He arrives without Valour, Horror, Hubris, Memories or Mettle."),
    Rule("U5", "Rumours",
         "Every Ally starts a Rumour on the first evening, and sometimes on a later one. For inspiration, draw two "
         "cards: a subject, then a slant. It is good news if their colours agree, and bad if they don't."),
    Rule("N1", "A Mission",
         "One evening is one Mission, of three to six scenes as a rule. Each Ally must have a Trooper, and all Cost "
         "Boxes are opened again.",
         "Memories and Mettle are ready again too, and bought and banked cards are cleared. Deal everyone three cards "
         "to keep for the endgame. Five Red Dice for each person present are shared between the two boxes, any odd "
         "one to the Foe, and shared out again whenever a conflict opens."),
    Rule("N2", "Mission Elements",
         "Six facts launch a Mission, and play may change them. A card game makes them, which our pages lack.",
         "The table states them, to six prompts if it likes: place, orders, enemy, weather, a lack and a mishap."),
    Rule("N3", "A scene",
         "The Foe frames it. The action rises turn by turn until someone proposes a goal, one conflict settles that "
         "goal, and the Allies tell the falling action.",
         "Any of these may go unrecorded. A goal or a Go after the scene's conflict is decided starts the next scene."),
    Rule("N4", "Cost Boxes", "A Trooper checks off a Cost Box to spend Strain on a Memory or a card.",
         "His boxes cost 1, 2 and 3 chips, all from one Strain, and the cheapest open one is used unless he picks "
         "another. He may buy until the endgame's first hand is shown, and draws a bought card straight away."),
    Rule("G1", "Moments and Gos",
         "A conflict is a run of Moments. In each, the Allies declare what they do, changing their minds as they "
         "like, and then take one Go apiece.",
         "They go in any order, each against a fresh roll by the Foe, who chooses dice first. When all have gone, "
         "the next Moment begins."),
    Rule("G2", "White and Red Dice", "Both sides roll one White Die for nothing, and may take Red Dice from their box.",
         "No more than three. Rolled Red Dice cross over to the other box."),
    Rule("G3", "The highest stack", "Holding the most of a Strain makes a Trooper more effective.",
         "If his stack of the declared Strain is above every other present, and above nothing, he has a second "
         "White Die."),
    Rule("G4", "The Death Die",
         "There is one, for an Ally who narrates a brush with death. Rolling it banks cards for the Foe.",
         "Each roll banks one."),
    Rule("G5", "Mettle", "A Trooper's Mettle lets him help the others in his squad.",
         "He lends a spare die, once a Mission for each point. The Mettle itself isn't spent."),
    Rule("G6", "Blood", "The squad's Blood improves its odds.",
         "One Blood buys one spare die, and is gone. A Go may have only one."),
    Rule("G7", "Counting the dice",
         ours="Only faces are typed. The first die is the free White Die, then come the extras, then a second White "
         "Die if he has earned it; whatever remains is Red. `red N` gives the number outright."),
    Rule("G8", "Wild dice",
         "The Foe always has wild 1s. A Memory gives the Ally wild 1s, or wild 1s and 2s if it ties in with a Story "
         "or a Rumour. A Rumour works once, and a Story for ever.",
         "A Memory works once in each Mission."),
    Rule("G9", "Matches", "Dice that show the same face are a match, and the best match gives a roll its size.",
         "Wilds join whichever match does best, and a lone die has size 1. Compare sizes, and then faces."),
    Rule("G10", "Ties", "A tie is broken with further White Dice.",
         "Each side rolls one until they differ. A face that was wild for that side in the Go is worth 6."),
    Rule("G11", "Conflict Tokens", "There are three, and the side that holds them all has won the conflict.",
         "They begin in the middle. Winning a Go takes one from the middle, or from the other side once the middle "
         "is bare. The table may also call a conflict won or lost."),
    Rule("G12", "Gaining Strain",
         ours="Every Go adds a chip to the Strain that was declared, whoever wins. The chip, and all that was spent "
         "or banked, counts at once, without waiting for a tie to be broken."),
    Rule("Q0", "The endgame", "A Mission closes with a card game, which answers the Big Three Questions.",
         "No conflict may be open. Everyone shows a hand: three cards, plus those bought or, for the Foe, banked. "
         "Until cleanup a hand can be entered again, and the answers are worked out afresh."),
    Rule("Q1", "Who lives?", "It turns on the highest black cards.",
         "Aces are high, and having no black card is worst. Among the Troopers whose card is below the Foe's, the "
         "lowest dies. A tie goes against the man with the most Strain, and if that is tied too, against them all."),
    Rule("Q2", "Who distinguishes himself?", "It turns on the highest red cards. To beat the Foe is to earn Mettle.",
         "Each Trooper above the Foe is cited and gains 1 Mettle, living or dead."),
    Rule("Q3", "Who gets out?", "It turns on the best matching cards.",
         "More cards beat fewer, then rank decides. A living Trooper needs a pair or better that beats the Foe's "
         "best. The best of those goes home, with any who equal him."),
    Rule("Q4", "Earning Blood", "Losing Troopers earns the squad Blood.", "A death earns 1."),
    Rule("Q5", "The honour roll", "Over the campaign the War Sheet turns into a roll of what the Troopers gave.",
         "It names the dead, the men sent home and the cited, each with his Mission, cause, next of kin and epitaph. "
         "The table may declare any of these fates during a Mission."),
    Rule("Q6", "Cleanup",
         ours="Halve every stack of Strain, rounding down, and make new Troopers for the empty seats. Cleanup needs "
         "no endgame, but it waits for an open conflict, and for the rest of the hands once one is shown. "
         "Whoever is away keeps his Strain."),
    Rule("Q7", "Stories", "A Story is one player's account of the evening, and need not be true. Stories are kept.",
         "Everyone present has one to tell for each Mission, then or later. They are filed apart from the facts."),
    Rule("K1", "The Blood Clock: the dial",
         ours="Our pages name a Blood Clock and don't explain it. Ours is a dial of six segments, and each death "
         "fills one, unless the options say otherwise. A full dial means that this squad's war is spent: end the "
         "campaign, or empty it and go on."),
    Rule("K2", "The Blood Clock: the alarm",
         ours="The book asks for an alarm clock, and our pages don't say why. Set one if you like: when it rings, "
         "it is time for the endgame. It moves no count."),
    Rule("P1", "Presets and options",
         ours="Under `house` the app applies every rule here. Under `book` it applies only the book's parts: it reads "
         "dice and cards as advice, asks for the result, and leaves the counts to `set`. The other options tune our "
         "house rules, and each `house-` option switches off one of them alone. What that rule counted is then left "
         "to `set`, or to the table's own `whenever` lines."),
)

OPTIONS = (
    Option("preset", ("house", "book"), "Play by our house rules, or by your own copy of the whole book.",
           title="Whose rules"),
    Option("deaths", ("lowest", "all"), "Whether the lowest beaten Trooper dies, or all (about half the squad).",
           title="Who dies"),
    Option("clock-segments", ("6", "4", "8", "12"), "How many segments the dial has.", numbers=(1, 24, 1)),
    Option("red-per-player", ("5", "4", "6"), "Red Dice in the boxes for each person present.", numbers=(0, 50, 1),
           title="Red Dice each"),
    Option("red-limit", ("3", "2", "4"), "The most Red Dice that a side may roll in a Go.", numbers=(0, 50, 1),
           title="Red Dice in a Go"),
    Option("box-prices", ("1 2 3",), "A Trooper's Cost Boxes, from the next Mission on.", numbers=(0, 99, 9),
           title="Cost Box prices"),
    Option("banked-per-death-die", ("1", "2", "0"), "Cards that the Death Die banks for the Foe.", numbers=(0, 20, 1),
           title="Death Die's cards"),
    Option("strain-reduction", ("half", "one", "none"), "What cleanup takes from each stack of Strain."),
    *_switches.OPTIONS,
)
# fmt: on
