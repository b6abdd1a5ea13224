"""The window, its input and the frame loop: where the parts are wired together."""
