"""Keeps the host from hearing its own voice."""
