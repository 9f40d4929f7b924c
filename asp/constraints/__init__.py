"""A construction's constraints, arranged so that the solver can check them."""
