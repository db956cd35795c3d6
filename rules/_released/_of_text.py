"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "campaign.recaps.writing:Progress": "campaign.progress:Progress",
    "campaign.recaps.writing:quietly": "campaign.progress:quietly",
    "campaign.recaps.writing:share": "campaign.progress:share",
    "campaign.recaps.writing:in_words": "campaign.formats._chart_text:in_words",
    "campaign.recaps.writing:stretch": "campaign.formats._chart_text:stretch",
    "campaign.recaps.writing:paragraphs": "rules.base.spans:paragraphs",
    "rules.syndicate.pen:Pen": "campaign.prose.syndicate.paragraphs:ParagraphWriter",
    "rules.syndicate.pen:Pen.weave": "campaign.prose.syndicate.paragraphs:ParagraphWriter.add_own_words",
    "rules.syndicate.pen:in_quotes": "campaign.prose._own_words:quoted",
    "rules.text:PARAGRAPH": "rules.base.spans:PARAGRAPH",
    "rules.war.prose.memoir:Memoir": "campaign.prose.war.mission:MissionNarrator",
    "rules.war.prose.voice:Voice": "campaign.prose.war.paragraphs:Phrasing",
    "rules.war.prose.voice:own_words": "campaign.prose._own_words:own_words",
    "rules.war.prose.voice:quoted": "campaign.prose._own_words:quoted",
}
