from tests.ui.hands import hands

__all__ = ["hands"]
