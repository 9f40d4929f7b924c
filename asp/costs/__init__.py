"""From counts to prices."""
