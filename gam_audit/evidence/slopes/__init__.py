"""Tests of slopes over their contexts."""

from gam_audit.evidence.slopes.interactions import examine

__all__ = ["examine"]
