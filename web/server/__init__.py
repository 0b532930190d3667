"""Sockets, access and polling."""
