"""Reads conditions and horizons as people type them. Whatever is not surely understood is left alone."""
