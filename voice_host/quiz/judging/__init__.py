"""Decides whether what a player said is a card's answer."""
