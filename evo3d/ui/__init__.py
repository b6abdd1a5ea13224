"""The Dear ImGui panels and their theme."""
