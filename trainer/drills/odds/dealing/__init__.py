"""Real deals built round a scene: hands that fit its facts, and play that shows them and nothing more."""
