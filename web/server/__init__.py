"""Sockets, access, routes and polling."""
