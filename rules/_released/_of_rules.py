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
}
