"""Search words, for the screens that show hits."""

from campaign.store.search_index import highlights as highlights
from campaign.store.search_index import terms as search_terms

__all__ = ["highlights", "search_terms"]
