"""Cameras, meshes, picking, the 3D and 2D views, and every OpenGL call."""
