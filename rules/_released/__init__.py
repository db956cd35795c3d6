"""Keeps the module paths and names of earlier releases working. The app itself uses nothing in here."""
