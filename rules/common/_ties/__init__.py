"""Standings, factions and ties."""
