"""Work is counted, never timed, so that a slow machine gives the same answers as a fast one."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Budget:
    """Steps that may still be taken. A step is roughly a nanosecond on a current processor."""

    left: float

    def spend(self, steps: float) -> bool:
        """Take the steps if they are there, and say whether they were."""
        if steps > self.left:
            return False
        self.left -= steps
        return True
