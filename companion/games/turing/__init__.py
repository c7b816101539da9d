"""Turing: tell the row that a person chose from the row that chance dealt."""
