"""Painting our own SVG as pixels, with Pillow.

A general renderer traces every tree and every digit afresh. This package traces each shape once
and pastes it, and knows only the elements and attributes that the maps are drawn with.
"""
