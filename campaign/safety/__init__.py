"""Guarding a campaign's file: backups, checks, and noticing when something replaces it."""
