"""Tries the catalog's claims on the real programs. See docs/lab.md."""
