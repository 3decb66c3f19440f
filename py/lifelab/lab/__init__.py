"""Runs, sudden events, fates and experiments."""
