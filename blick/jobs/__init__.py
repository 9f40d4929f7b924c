"""Long jobs: spread over workers, and taken up again after a stop."""
