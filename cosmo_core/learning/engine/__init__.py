"""What makes learning fast. `docs/engine.md` explains it; the model does not depend on it."""
