"""Cameras, buttons, buzzer and LED, real or simulated. Imports nothing else of ours."""
