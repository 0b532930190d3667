"""Combatants as SVG pictures."""
