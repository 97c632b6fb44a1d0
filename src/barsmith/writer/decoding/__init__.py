"""The writer's search."""
