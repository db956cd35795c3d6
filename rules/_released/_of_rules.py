"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "rules.decide": "rules._released.decide",
    "rules.suggest:with_colon_mended": "rules.assist.repair:with_colon_mended",
    "rules.rollcall:Rollcall": "rules._released.lookups:Rollcall",
    "rules.rollcall:Spellings": "rules._released.lookups:Spellings",
    "rules.patch:Extract": "rules._released.lookups:Extract",
    "rules.game:Game.public_state": "rules._released.lookups:public_state",
    "rules.war.game:WarGame.public_state": "rules.war.state:War",
    "rules.war.extract": "rules.war.records",
    "rules.war.extract:FateExtract": "rules.war.records:Fate",
    "rules.war.extract:ServiceExtract": "rules.war.records:Service",
    "rules.war.extract:WarExtract": "rules.war.state:War",
    "rules.war.clock:rub_out": "rules.war.moves.clock:empty_segment",
    "rules.war.fates:pass_over": "rules.war.moves.fates:stop_waiting_for",
    "rules.war.fates:let_lapse": "rules.war.moves.fates:drop_awaited_result",
    "rules.war.endgame:holders": "rules.war.moves.endgame:who_may_show",
    "rules.syndicate.seats:take_chair": "rules.syndicate.moves.seats:make_boss",
    "rules.syndicate.story:telling": "rules.syndicate.moves.story:story_before_wrap_up",
    "rules.syndicate.story:working": "rules.syndicate.moves.story:story_ready_for_dice",
    "rules.syndicate.steps:Owed": "rules.syndicate.next_steps:DiceOwed",
    "rules.syndicate.guide:Owed": "rules.syndicate.next_steps:DiceOwed",
}
