"""More rows for the table of aliases."""

MOVED: dict[str, str] = {
    "campaign.manual:rules_page": "campaign._released.rules_reference:rules_page",
    "campaign.manual:shared_page": "campaign._released.rules_reference:shared_page",
    "campaign.rescue:save": "campaign._released.store:save",
    "campaign.snapshots:BYTES_AN_ENTRY": "campaign._released.store:BYTES_AN_ENTRY",
    "campaign.snapshots:Snapshots.patches": "campaign._released.store:patches",
}
