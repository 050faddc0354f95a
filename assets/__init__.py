"""Lesson text, quiz questions, styles, fonts and browser modules."""
