"""The user's own chat model proposes lines, and the writer's rules check them."""
