"""Why a cube decision is right, in a coach's words and figures."""
